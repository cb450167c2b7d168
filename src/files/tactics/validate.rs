//! The one validator: the only way from a draft to rules that can be played.

use std::path::Path;

use super::{
    armies, defaults,
    draft::{self, Draft, Library},
    kinds, libraries, lints, prompts, puzzle, terrain, triggers, victory,
};
use crate::{
    files::{
        Setup,
        checks::{MILLION, tidy},
        findings::Spot,
    },
    grid::Grid,
    rules::tactics::{AtLimit, Palette, Settings, Tactics},
};

pub const MAX_SPEED_EFFECT: u32 = 1000;
const MAX_PLANNING_SECONDS: u32 = 86_400;

impl Draft {
    /// The rules, unless an error is reported on `spot`. The `libraries` are those that it names.
    ///
    /// Each part is checked against those before it that are sound, so that one mistake is one
    /// finding.
    pub fn validate(
        &self,
        libraries: &[Library],
        setup: &Setup,
        spot: &Spot<'_>,
    ) -> Option<Tactics> {
        let definitions = libraries::flatten(self, libraries, spot);
        let terrains = terrain::validate(&definitions.terrain.used);
        let legend = terrain::legend(&terrains);
        let grid = self.map.validate(Grid::MAX_SIDE, legend, setup, &spot.field("map"));

        let (rules, rules_spot) = (self.rules.clone().unwrap_or_default(), spot.field("rules"));
        let mut settings = check_settings(&rules, &rules_spot);
        let spells = kinds::validate_spells(&definitions.spells.used, grid.as_ref());
        let context = kinds::Context {
            grid: grid.as_ref(),
            spells: &spells,
            unused_spells: Some(&definitions.spells.unused),
            speed_damage: settings.speed_damage,
        };
        let kinds = kinds::validate(&definitions.kinds.used, context);
        if self.kinds.0.is_empty() && self.libraries.is_empty() {
            let help = "define some, or take the built-in ones with `use: [\"standard\"]`";
            spot.field("kinds").error_with("a Tactics scenario needs `kinds`", help);
        }

        let known = armies::Known {
            grid: grid.as_ref(),
            kinds: &kinds,
            unused_kinds: &definitions.kinds.unused,
        };
        let armies = armies::validate(&self.players, known, &spot.field("players"));
        let mut header = spot.header(&self.name, self.description.as_deref(), Vec::new());
        let planning = rules.planning_seconds.and_then(|seconds| {
            rules_spot.number("planning_seconds", seconds, 1..=MAX_PLANNING_SECONDS)
        });
        header.planning_seconds =
            setup.planning_seconds.or(planning).filter(|&seconds| seconds > 0);

        let palette = self.check_palette(spot);

        let armies = armies?;
        if let Some(at_limit) = &rules.at_limit {
            settings.at_limit =
                victory::validate_at_limit(at_limit, &armies, &rules_spot.field("at_limit"));
        }
        let victory = victory::validate(
            self.victory.as_ref(),
            grid.as_ref(),
            &armies,
            &spot.field("victory"),
        );
        let triggers =
            triggers::validate(&self.triggers, grid.as_ref(), &armies, &spot.field("triggers"));
        if spot.any_errors() {
            return None;
        }

        header.seats = armies.seats;
        let mut tactics = Tactics {
            header,
            grid: grid?,
            palette,
            settings,
            kinds,
            spells,
            terrains,
            teams: armies.teams,
            placements: armies.placements,
            names: armies.names,
            dice_keys: armies.dice_keys,
            by_key: armies.by_key,
            display_names: armies.display_names,
            reserves: armies.reserves,
            stances: armies.stances,
            victory: victory?,
            triggers,
            prompts: Vec::new(),
            puzzle: None,
        };
        // What follows needs a sound scenario to work on.
        tactics.prompts = prompts::validate(&self.prompts, &tactics, &spot.field("prompts"))?;
        if let Some(draft) = &self.puzzle {
            puzzle::make(&mut tactics, draft, &rules, spot)?;
        }
        if spot.any_errors() {
            return None;
        }
        if setup.lint {
            lints::warn(self, &definitions, &tactics, spot);
            puzzle::warn(&tactics, &spot.field("puzzle"));
        }
        Some(tactics)
    }

    pub(super) fn check_palette(&self, spot: &Spot<'_>) -> Palette {
        let named = self.palette.as_ref();
        named
            .and_then(|it| spot.field("palette").keyword("palette", &it.0, &Palette::NAMES))
            .unwrap_or_else(|| Palette::default_for(&tidy(&self.name)))
    }

    /// As [`validate`](Self::validate), for a file in that `folder`, which has its pictures.
    pub fn validate_in(
        &self,
        folder: Option<&Path>,
        libraries: &[Library],
        setup: &Setup,
        spot: &Spot<'_>,
    ) -> Option<Tactics> {
        let rules = self.validate(libraries, setup, spot)?;
        if let Some(folder) = folder {
            self.look_for_pictures(libraries, folder, spot);
        }
        Some(rules)
    }

    fn look_for_pictures(&self, libraries: &[Library], folder: &Path, spot: &Spot<'_>) {
        let definitions = libraries::flatten(self, libraries, spot);
        let terrains = definitions.terrain.used.iter().map(|it| (&it.value.picture, &it.spot));
        let kinds = definitions.kinds.used.iter().map(|it| (&it.value.picture, &it.spot));
        for (picture, spot) in terrains.chain(kinds) {
            if let Some(name) = picture {
                spot.field("picture").look_for_picture(name, folder);
            }
        }
    }
}

/// All but `at_limit`, which needs the teams.
fn check_settings(rules: &draft::Rules, spot: &Spot<'_>) -> Settings {
    Settings {
        speed_damage: spot.number_or(
            "speed_damage",
            rules.speed_damage,
            defaults::SPEED_DAMAGE,
            0..=MAX_SPEED_EFFECT,
        ),
        speed_miss: spot.number_or(
            "speed_miss",
            rules.speed_miss,
            defaults::SPEED_MISS,
            0..=MAX_SPEED_EFFECT,
        ),
        round_limit: spot.number_or(
            "round_limit",
            rules.round_limit,
            defaults::ROUND_LIMIT,
            1..=MILLION,
        ),
        reaction: rules.reaction.and_then(|percent| spot.number("reaction", percent, 0..=100)),
        at_limit: AtLimit::Draw,
    }
}
