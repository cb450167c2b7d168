//! The statistics, written out.

use std::{collections::BTreeMap, fmt::Write as _};

use serde_json::{Value, json};

use super::statistics::Statistics;
use crate::{
    cli::output::seating,
    files::{Format, record::Loaded},
    report::draw_grid,
    rules::{SeatId, Seed, words::clause},
};

pub struct Summary<'a, R: Format> {
    pub statistics: &'a Statistics,
    pub start: &'a Loaded<R>,
    /// More than were played, after Ctrl-C.
    pub wanted: u64,
}

impl<R: Format> Summary<'_, R> {
    fn players(&self) -> impl Iterator<Item = (&str, SeatId)> {
        let header = self.start.game.rules().header();
        header.seat_ids().map(|seat| (header.player(seat), seat))
    }

    fn worth_replaying(&self, wins: impl Fn(&str) -> String) -> Vec<(String, Seed)> {
        let Statistics { lengths, winners, .. } = self.statistics;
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
        let statistics = self.statistics;
        let by_player = |value: &dyn Fn(u64) -> Value| {
            self.players()
                .map(|(name, seat)| (name, value(statistics.wins(Some(seat)))))
                .collect::<BTreeMap<_, _>>()
        };
        // Programs match on these words, so they are the same for every name.
        let replays = self.worth_replaying(|name| format!("{name} wins"));
        json!({
            "games": statistics.games(),
            "interrupted": statistics.games() < self.wanted,
            "seed": self.start.seed(),
            "wins": by_player(&|wins| json!(wins)),
            "win_intervals": by_player(&|wins| json!(statistics.interval(wins))),
            "draws": statistics.wins(None),
            "draw_interval": statistics.interval(statistics.wins(None)),
            "turns": statistics.turns(),
            "lengths": statistics.lengths.iter().map(|(turns, group)| json!({ "turns": turns, "games": group.games })).collect::<Value>(),
            "reasons": statistics.reasons.iter().map(|(reason, group)| (reason, group.games)).collect::<BTreeMap<_, _>>(),
            "goals": statistics.tally.goals,
            "kinds": statistics.tally.kinds,
            "deaths": statistics.tally.deaths.iter().map(|(at, count)| json!({ "at": at, "count": count })).collect::<Value>(),
            "replay": replays.iter().map(|(why, seed)| json!({ "why": why, "seed": seed })).collect::<Value>(),
        })
    }

    pub fn text(&self) -> String {
        let (statistics, header) = (self.statistics, self.start.game.rules().header());
        let games = statistics.games();
        let share = |count: u64| 100.0 * count as f64 / games.max(1) as f64;
        let of_wanted = if games < self.wanted {
            format!(" of {} (interrupted)", self.wanted)
        } else {
            String::new()
        };
        let seats = seating(header, self.start.seats());
        let mut text = format!(
            "{}: {games}{of_wanted} matches from seed {} ({seats})\n",
            header.name,
            self.start.seed()
        );

        let _ = write!(text, "\n  {:<16}{:>9}{:>8}   95% interval", "Winner", "Matches", "Share");
        for (name, winner) in
            self.players().map(|(name, seat)| (name, Some(seat))).chain([("(nobody)", None)])
        {
            let wins = statistics.wins(winner);
            let [low, high] = statistics.interval(wins).map(|bound| 100.0 * bound);
            let _ = write!(
                text,
                "\n  {name:<16}{wins:>9}{:>7.1}%   {low:.1}% to {high:.1}%",
                share(wins)
            );
        }
        let reasons = statistics.reasons.iter().map(|(reason, group)| {
            format!("{} {:.1}%", reason.replace('_', " "), share(group.games))
        });
        let _ = write!(text, "\n\n  Ended by: {}", reasons.collect::<Vec<_>>().join(", "));
        let [least, median, high, most] =
            [0, 50, 90, 100].map(|percent| statistics.length_at(percent));
        let mean = statistics.turns() as f64 / games.max(1) as f64;
        let _ = write!(
            text,
            "\n  Turns: mean {mean:.1}, least {least}, median {median}, 90% within {high}, most {most}\n"
        );
        if !statistics.tally.goals.is_empty() {
            text += "\n  How often each goal's trigger fired:\n";
        }
        for (goal, &fired) in &statistics.tally.goals {
            let _ = writeln!(text, "  {:>7.1}%  {goal}", share(fired));
        }
        text += &self.kinds_and_deaths();
        text += "\n  Worth replaying, with `run` or `play` and the same seats:";
        for (why, seed) in self.worth_replaying(|name| clause(name, "wins")) {
            let _ = write!(text, "\n    --seed {seed:<12} {why}");
        }
        text
    }

    fn kinds_and_deaths(&self) -> String {
        let tally = &self.statistics.tally;
        let Some(grid) = &tally.grid else { return String::new() };
        let mut text = format!(
            "\n  {:<16}{:>9}{:>14}{:>14}",
            "Kind", "Survive", "Damage dealt", "Damage taken"
        );
        for (name, kind) in &tally.kinds {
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
