//! The statistics of a study, written out.

use std::{collections::BTreeMap, fmt::Write as _};

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    cli::{
        columns::{percent, percent_range},
        forfeits::Forfeits,
        output::seating,
    },
    grid::Grid,
    report::{Incidents, Pacing, Statistics, draw_grid},
    rules::{Header, SeatId, Seed, words::clause},
};

pub const CAVEAT: &str = concat!(
    "  This verdict depends on the bots. Others, and people, may fare very differently:\n",
    "  before you trust it, compare `--seat PLAYER=greedy` with `--seat PLAYER=search`.",
);

pub struct Summary {
    pub statistics: Statistics,
    pub forfeits: Forfeits,
    pub header: Header,
    /// The name of the bot in each seat.
    pub seats: Vec<String>,
    pub first_seed: Seed,
    /// More than were played, after Ctrl-C.
    pub wanted: u64,
}

#[derive(Serialize)]
struct Action {
    #[serde(flatten)]
    pacing: Pacing,
    #[serde(flatten)]
    incidents: Incidents,
}

impl Summary {
    pub fn players(&self) -> impl Iterator<Item = (&str, SeatId)> {
        self.header.seat_ids().map(|seat| (self.header.player(seat), seat))
    }

    pub fn seating(&self) -> String {
        seating(&self.header, &self.seats)
    }

    pub fn has_battles(&self) -> bool {
        self.statistics.tally.grid.is_some()
    }

    pub fn forfeits(&self) -> String {
        self.forfeits.text(|seat| &self.header.seats[seat].name)
    }

    fn worth_replaying(&self, wins: impl Fn(&str) -> String) -> Vec<(String, Seed)> {
        let Statistics { lengths, winners, .. } = &self.statistics;
        let extremes = [
            ("shortest".into(), lengths.values().next()),
            ("longest".into(), lengths.values().next_back()),
        ];
        let wins = self.players().map(|(name, seat)| (wins(name), winners.get(&Some(seat))));
        let all =
            extremes.into_iter().chain(wins).chain([("nobody wins".into(), winners.get(&None))]);
        all.filter_map(|(why, group)| Some((why, group?.example))).collect()
    }

    pub fn json(&self) -> Value {
        let (statistics, tally) = (&self.statistics, &self.statistics.tally);
        let by_player = |value: &dyn Fn(SeatId) -> Value| {
            self.players().map(|(name, seat)| (name, value(seat))).collect::<BTreeMap<_, _>>()
        };
        let wins = |seat| statistics.wins(Some(seat));
        let lengths = statistics
            .lengths
            .iter()
            .map(|(turns, group)| json!({ "turns": turns, "games": group.games }));
        let reasons = statistics.reasons.iter().map(|(reason, group)| (reason, group.games));
        let deaths = tally.deaths.iter().map(|(at, count)| json!({ "at": at, "count": count }));
        // Programs match on these words, so they are the same for every name.
        let replays = self.worth_replaying(|name| format!("{name} wins")).into_iter();
        let replays = replays
            .map(|(why, seed)| json!({ "why": why, "seed": seed, "seed_text": seed.to_string() }));
        let action = Action { pacing: statistics.pacing, incidents: tally.incidents };
        json!({
            "games": statistics.games(),
            "interrupted": statistics.games() < self.wanted,
            "seed": self.first_seed,
            "seed_text": self.first_seed.to_string(),
            "seats": by_player(&|seat| json!(self.seats[seat.index()])),
            "wins": by_player(&|seat| json!(wins(seat))),
            "win_intervals": by_player(&|seat| json!(statistics.interval(wins(seat)))),
            "draws": statistics.wins(None),
            "draw_interval": statistics.interval(statistics.wins(None)),
            "forfeits": self.forfeits.by_name(|seat| &self.header.seats[seat].name),
            "turns": statistics.turns(),
            "lengths": lengths.collect::<Value>(),
            "reasons": reasons.collect::<BTreeMap<_, _>>(),
            "goals": tally.goals,
            "action": self.has_battles().then_some(action),
            "kinds": tally.kinds(),
            "deaths": deaths.collect::<Value>(),
            "replay": replays.collect::<Value>(),
        })
    }

    pub fn text(&self) -> String {
        let games = self.statistics.games();
        let of_wanted = if games < self.wanted {
            format!(" of {} (interrupted)", self.wanted)
        } else {
            String::new()
        };
        let (name, seed, seats) = (&self.header.name, self.first_seed, self.seating());
        let mut text = format!("{name}: {games}{of_wanted} matches from seed {seed} ({seats})\n");
        text += &self.winners();
        text += &self.forfeits();
        let _ = writeln!(text, "\n{CAVEAT}");
        text += &self.endings();
        if let Some(grid) = &self.statistics.tally.grid {
            text += &self.action();
            text += &self.kinds_and_deaths(grid);
        }
        text += "\n  Worth replaying, with `run` or `play` and the same seats:";
        for (why, seed) in self.worth_replaying(|name| clause(name, "wins")) {
            let _ = write!(text, "\n    --seed {seed:<12} {why}");
        }
        text
    }

    fn winners(&self) -> String {
        let statistics = &self.statistics;
        let mut text =
            format!("\n  {:<16}{:>9}{:>8}   95% interval\n", "Winner", "Matches", "Share");
        for (name, winner) in
            self.players().map(|(name, seat)| (name, Some(seat))).chain([("(nobody)", None)])
        {
            let wins = statistics.wins(winner);
            let share = percent(statistics.per_game(wins));
            let interval = percent_range(statistics.interval(wins));
            let _ = writeln!(text, "  {name:<16}{wins:>9}{share:>8}   {interval}");
        }
        text
    }

    fn endings(&self) -> String {
        let statistics = &self.statistics;
        let share = |count| percent(statistics.per_game(count));
        let reasons = statistics
            .reasons
            .iter()
            .map(|(reason, group)| format!("{} {}", reason.replace('_', " "), share(group.games)));
        let mut text = format!("\n  Ended by: {}\n", reasons.collect::<Vec<_>>().join(", "));
        let [least, median, high, most] =
            [0, 50, 90, 100].map(|percent| statistics.length_at(percent));
        let mean = statistics.per_game(statistics.turns());
        let _ = write!(text, "  Turns: mean {mean:.1}, least {least}, median {median}, ");
        let _ = writeln!(text, "90% within {high}, most {most}");
        if !statistics.tally.goals.is_empty() {
            text += "\n  How often each goal's trigger fired:\n";
        }
        for (goal, &fired) in &statistics.tally.goals {
            let _ = writeln!(text, "  {:>8}  {goal}", share(fired));
        }
        text
    }

    fn action(&self) -> String {
        let statistics = &self.statistics;
        let (pacing, incidents) = (statistics.pacing, statistics.tally.incidents);
        let each = |total| format!("{:.1}", statistics.per_game(total));
        let share = |part: u64, whole: u64| percent(part as f64 / whole.max(1) as f64);

        let without_contact = statistics.games() - pacing.games_with_contact;
        let first_contact = match pacing.first_contact() {
            None => "never".into(),
            Some(round) if without_contact == 0 => format!("round {round:.1}"),
            Some(round) => {
                let never = share(without_contact, statistics.games());
                format!("round {round:.1}, but never in {never} of matches")
            }
        };
        let quiet = format!(
            "{} ({} of all), {} of them after first contact",
            each(pacing.quiet_rounds),
            percent(statistics.quiet_share()),
            each(pacing.quiet_rounds_after_contact),
        );
        let Incidents { attacks, fizzled, friendly_swaps, enemy_swaps, shots, scatters, .. } =
            incidents;
        let lines = [
            ("First contact", first_contact),
            ("Quiet rounds", quiet),
            ("Attacks", format!("{}, of which {} fizzle", each(attacks), share(fizzled, attacks))),
            ("Contests", each(incidents.contests)),
            (
                "Swaps",
                format!("{} between enemies, {} friendly", each(enemy_swaps), each(friendly_swaps)),
            ),
            ("Charges", each(incidents.charges)),
            ("Scatters", format!("{} of {} shots", each(scatters), each(shots))),
        ];
        let lines = lines.map(|(what, figures)| format!("    {what:<15}{figures}\n"));
        format!("\n  In the mean match:\n{}", lines.concat())
    }

    fn kinds_and_deaths(&self, grid: &Grid) -> String {
        let tally = &self.statistics.tally;
        let mut text = format!(
            "\n  {:<16}{:>9}{:>14}{:>14}",
            "Kind", "Survive", "Damage dealt", "Damage taken"
        );
        for (name, kind) in tally.kinds() {
            let each = |total: u64| total as f64 / kind.fielded as f64;
            let survive = 100.0 - 100.0 * each(kind.died);
            let (dealt, taken) = (each(kind.damage_dealt), each(kind.damage_taken));
            let _ = write!(text, "\n  {name:<16}{survive:>8.1}%{dealt:>14.1}{taken:>14.1}");
        }
        let most = tally.deaths.values().copied().max().unwrap_or(1);
        let heat = draw_grid(grid, 2, |cell| {
            tally.deaths.get(&cell).map(|deaths| (9 * deaths).div_ceil(most).to_string())
        });
        text + "\n\n  Where units died, from 1 (rarely) to 9 (most often):\n" + &heat
    }
}
