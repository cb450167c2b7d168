//! A bot of your own, against `random`. A bot is a function from a `View` to orders.

use gridlock::{
    bots, files,
    rules::{
        BotKind, Match, SeatId, Seed, View,
        tactics::{OrderQueue, Orders, Tactics},
    },
};

/// Every unit goes after the enemy with the fewest hit points.
fn wolf_pack(View { rules, state, seat, .. }: View<'_, Tactics>) -> Orders {
    let (pack, others): (Vec<_>, Vec<_>) =
        state.units().partition(|&(id, _)| rules.owner(id) == seat);
    let Some(&(weakest, _)) = others.iter().min_by_key(|(_, unit)| unit.hp) else {
        return Orders::default();
    };
    pack.iter().map(|&(id, _)| OrderQueue::chasing(weakest).order(rules, state, id)).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const OURS: SeatId = SeatId(0);
    let start = Match::new(files::load::<Tactics>("skirmish")?);
    let mut wins = 0;
    for seed in (0..100).map(Seed) {
        let mut game = start.clone();
        while game.outcome().is_none() {
            let mut turn =
                bots::turn(&game, seed, |seat| (seat != OURS).then_some(BotKind::Random));
            turn.orders.push((OURS, wolf_pack(game.view(OURS))));
            game.play(&turn, &mut ())?;
        }
        wins += u32::from(game.outcome().is_some_and(|outcome| outcome.winners.contains(&OURS)));
    }
    println!("The wolf pack won {wins} of 100 matches.");
    Ok(())
}
