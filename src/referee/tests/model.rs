//! Throws everything at a host's referee in random order, kills included.
//!
//! A twin gets the same, but for the orders of one team. Everyone outside that team must be told the
//! same by both, until the turn is played.

use std::{
    collections::BTreeMap,
    io::Cursor,
    sync::{Arc, Mutex},
};

use super::*;
use crate::{
    bots::{BotRng, Strategy},
    files::{
        Error,
        record::{Opened, Plans, Recorder, Storage, transcript},
    },
    referee::{Feed, News, planning::Readiness},
    rules::{Entry, TeamId, reactor::Reactor},
};

const STEPS: u32 = 100_000;

/// Where in its save the host dies.
#[derive(Clone, Copy, PartialEq)]
enum Kill {
    /// After so many eighths of the new lines.
    InRecord(usize),
    BeforePending,
    AfterSaving,
}

#[derive(Default)]
struct Files {
    record: String,
    pending: Option<String>,
    kill: Option<Kill>,
}

#[derive(Clone, Default)]
struct Disk(Arc<Mutex<Files>>);

impl Storage for Disk {
    fn append(&mut self, lines: &str) -> Result<(), Error> {
        let mut files = self.0.lock().unwrap();
        let Some(Kill::InRecord(eighths)) = files.kill else {
            files.record += lines;
            return Ok(());
        };
        files.record += &lines[..lines.len() * eighths / 8];
        Err(Error::new("killed"))
    }

    fn set_pending(&mut self, text: Option<&str>) -> Result<(), Error> {
        let mut files = self.0.lock().unwrap();
        if matches!(files.kill, Some(Kill::InRecord(_) | Kill::BeforePending)) {
            return Err(Error::new("killed"));
        }
        files.pending = text.map(Into::into);
        Ok(())
    }
}

impl Disk {
    fn load<R: Format>(&self) -> Loaded<R> {
        let mut files = self.0.lock().unwrap();
        let mut loaded = read::<R>(&files.record);
        if let Some(pending) = &files.pending {
            loaded.restore(pending.as_bytes()).unwrap();
        }
        if loaded.was_cut_short() {
            let sound = files.record.rfind('\n').unwrap() + 1;
            files.record.truncate(sound);
        }
        files.kill = None;
        loaded
    }
}

fn read<R: Format>(record: &str) -> Loaded<R> {
    let opened = Opened::stream("the record", Box::new(Cursor::new(record.to_owned())));
    opened.and_then(Opened::load).expect("the record always replays")
}

struct Host<R: Format> {
    referee: Referee<R>,
    disk: Disk,
    recorder: Recorder,
    /// Of those connected; `None` is a spectator.
    feeds: BTreeMap<Option<SeatId>, Feed>,
}

impl<R: Format + Strategy> Host<R> {
    fn new(rules: &Arc<R>, seed: Seed) -> Self {
        let (disk, seats) = (Disk::default(), vec![Controller::Human; rules.header().seats.len()]);
        let loaded = Loaded::fresh(rules.clone(), seed, seats);
        Recorder::new(disk.clone(), &**rules, &loaded.history).save().unwrap();
        Self::start(disk)
    }

    fn start(disk: Disk) -> Self {
        let loaded = disk.load::<R>();
        let recorder = Recorder::resume(disk.clone(), &loaded);
        let referee =
            Referee::resume(loaded).hosting(Some(30), Some(Duration::from_secs(20)), |_| true);
        Self { referee, disk, recorder, feeds: [(None, Feed::new(None, 0))].into() }
    }

    fn arrive(&mut self, seat: SeatId) {
        self.referee.arrive(seat);
        self.feeds.insert(Some(seat), Feed::new(Some(seat), 0));
    }

    fn leave(&mut self, seat: SeatId) {
        self.referee.leave(seat);
        self.feeds.remove(&Some(seat));
    }

    fn save(&mut self, kill: Option<Kill>) {
        self.disk.0.lock().unwrap().kill = kill;
        self.referee.write_to(&mut self.recorder, &Plans::new());
        assert!(self.recorder.save().is_ok() || kill.is_some());
        if kill.is_some() {
            *self = Self::start(self.disk.clone());
        }
    }

    fn news(&mut self) -> BTreeMap<Option<SeatId>, Vec<News<R::Orders>>> {
        self.feeds.iter_mut().map(|(&seat, feed)| (seat, feed.news(&self.referee))).collect()
    }
}

/// How often the rarer things have happened, so that the test cannot pass by missing them.
#[derive(Debug, Default)]
struct Seen {
    steps: u32,
    turns: u32,
    timeouts: u32,
    withdrawals: u32,
    takeovers: u32,
    resignations: u32,
    confirmations_restored: u32,
    drafts_shared: u32,
    results: u32,
}

struct Model<'a, R: Format> {
    host: Host<R>,
    twin: Host<R>,
    /// The team whose orders differ in the twin.
    hidden: TeamId,
    /// By turn and seat: the confirmations that anyone has been told of.
    acknowledged: BTreeMap<(u32, SeatId), R::Orders>,
    /// The history that anyone has been told of.
    told: Vec<Entry>,
    now: Duration,
    rng: BotRng,
    seen: &'a mut Seen,
}

impl<R: Format + Strategy> Model<'_, R> {
    fn below(&mut self, bound: u32) -> u32 {
        self.rng.roll().below(bound)
    }

    fn is_hidden(&self, seat: SeatId) -> bool {
        self.host.referee.header().team(seat) == self.hidden
    }

    /// For the host and for its twin. A seat that has no move gives another's.
    fn orders(&mut self, seat: SeatId) -> [R::Orders; 2] {
        let game = self.host.referee.game();
        let mover = game.acting().find(|&it| it == seat).or(game.acting().next()).unwrap();
        let mut random =
            || game.rules().random_orders(game.state(), mover, &mut || self.rng.roll());
        let (real, decoy) = (random(), random());
        if self.is_hidden(seat) { [real, decoy] } else { [real.clone(), real] }
    }

    fn command(&mut self, seat: SeatId, [real, decoy]: [Command<R::Orders>; 2]) -> bool {
        let is_taken = self.host.referee.command(seat, real).is_ok();
        assert_eq!(self.twin.referee.command(seat, decoy).is_ok(), is_taken);
        is_taken
    }

    fn both(&mut self, act: impl Fn(&mut Host<R>)) {
        act(&mut self.host);
        act(&mut self.twin);
    }

    fn act(&mut self) {
        let seat = SeatId(self.below(self.host.referee.header().seats.len() as u32) as u8);
        let (turn, orders) = (self.host.referee.game().next_turn(), self.orders(seat));
        match self.below(100) {
            _ if !self.host.referee.is_present(seat) && self.below(3) == 0 => {
                self.both(|host| host.arrive(seat));
            }
            0..15 => {
                self.now += Duration::from_secs(self.rng.roll().below(12).into());
                let bots = self.host.referee.bots_due().count();
                let late = self.host.referee.tick(self.now);
                assert_eq!(self.twin.referee.tick(self.now), late);
                self.seen.timeouts += late.len() as u32;
                self.seen.takeovers += u32::from(self.host.referee.bots_due().count() > bots);
            }
            15..30 if self.host.referee.bots_due().any(|due| due.seat == seat) => {
                let [real, decoy] = orders;
                decide(&mut self.host.referee, seat, real);
                decide(&mut self.twin.referee, seat, decoy);
            }
            _ if !self.host.referee.is_present(seat) => {}
            // How often a team drafts is as secret as what it drafts.
            30..35 if self.is_hidden(seat) && self.host.referee.game().rules().pass().is_some() => {
                let [_, decoy] = orders;
                let _ = self.twin.referee.command(seat, Command::Draft(decoy));
            }
            15..50 => _ = self.command(seat, orders.map(Command::Draft)),
            50..68 => _ = self.command(seat, orders.map(|it| Command::Confirm(Some(it)))),
            68..78 => _ = self.command(seat, [Command::Confirm(None), Command::Confirm(None)]),
            78..88 if self.command(seat, [Command::Withdraw, Command::Withdraw]) => {
                self.acknowledged.remove(&(turn, seat));
                self.seen.withdrawals += 1;
            }
            88..96 => self.both(|host| host.leave(seat)),
            96..99 => {
                let is_paused = self.below(3) == 0;
                self.both(|host| host.referee.set_paused(is_paused));
            }
            99 if self.below(3) == 0 && self.command(seat, [Command::Resign, Command::Resign]) => {
                self.seen.resignations += 1;
            }
            _ => {}
        }
    }

    /// The orders are about to come out, so the twin gets the real ones.
    fn play_turn(&mut self) {
        assert_eq!(self.twin.referee.can_commit(), self.host.referee.can_commit());
        if !self.host.referee.can_commit() {
            return;
        }
        for seat in self.host.referee.game().acting() {
            let plan = &mut self.twin.referee.plans[seat.index()];
            plan.draft = self.host.referee.orders(seat).cloned();
            plan.readiness = Readiness::Confirmed;
        }
        self.both(|host| assert!(host.referee.play_turn()));
        self.seen.turns += 1;
    }

    fn step(&mut self) {
        self.seen.steps += 1;
        self.act();
        // Sometimes more arrives before the turn is played.
        if self.below(4) > 0 {
            self.play_turn();
        }
        let kill = match self.below(120) {
            0 => Some(Kill::InRecord(self.below(9) as usize)),
            1 => Some(Kill::BeforePending),
            2 => Some(Kill::AfterSaving),
            _ => None,
        };
        self.both(|host| host.save(kill));
        self.check_nothing_is_lost();
        if kill.is_some() {
            let turn = self.host.referee.game().next_turn();
            self.seen.confirmations_restored += self.acknowledged.range((turn, A)..).count() as u32;
        }
        self.tell();
    }

    fn check_nothing_is_lost(&self) {
        let referee = &self.host.referee;
        assert!(referee.history().entries().starts_with(&self.told));
        for ((turn, seat), orders) in &self.acknowledged {
            if *turn <= referee.game().turns_played() {
                assert!(referee.history().turn(*turn).orders.contains(&(*seat, orders.clone())));
            } else if referee.game().outcome().is_none() {
                assert!(referee.is_confirmed(*seat) && referee.orders(*seat) == Some(orders));
            }
        }
    }

    fn tell(&mut self) {
        let (news, twins_news) = (self.host.news(), self.twin.news());
        for (seat, news) in &news {
            if !seat.is_some_and(|seat| self.is_hidden(seat)) {
                assert_eq!(*news, twins_news[seat], "{seat:?} can tell the twins apart");
            }
            self.seen.drafts_shared +=
                news.iter().filter(|it| matches!(it, News::Draft(..))).count() as u32;
        }
        let referee = &self.host.referee;
        self.told = referee.history().entries().to_vec();
        let turn = referee.game().next_turn();
        self.acknowledged.retain(|&(confirmed_for, _), _| confirmed_for + 1 >= turn);
        for seat in referee.game().acting() {
            if referee.plans[seat.index()].readiness == Readiness::Confirmed {
                self.acknowledged.insert((turn, seat), referee.orders(seat).unwrap().clone());
            }
        }
    }

    /// The file, what guests are sent, and a guest that followed the feed all hold the same match.
    fn check_result(&mut self) {
        let referee = &self.host.referee;
        let (game, history) = (referee.game(), referee.history());
        let sent = transcript(&**game.rules(), history);
        assert_eq!(self.host.disk.0.lock().unwrap().record, sent);
        let loaded = read::<R>(&sent);
        assert_eq!((loaded.game.hash(), loaded.game.outcome()), (game.hash(), game.outcome()));

        let mut guest = Referee::following(game.rules().clone(), None);
        for news in Feed::new(None, 0).news(referee) {
            match news {
                News::Turn(number) => guest.hear_turn(loaded.history.turn(number).clone()).unwrap(),
                News::Resigned(seat) => guest.hear_resignation(seat).unwrap(),
                _ => {}
            }
            guest.play_turn();
        }
        guest.hear_record(loaded.history).unwrap();
        self.seen.results += 1;
    }
}

fn play_match<R: Format + Strategy>(rules: &Arc<R>, seed: Seed, seen: &mut Seen) {
    let header = rules.header();
    let mut model = Model {
        host: Host::new(rules, seed),
        twin: Host::new(rules, seed),
        hidden: header.team(SeatId((seed.0 / 3 % header.seats.len() as u64) as u8)),
        acknowledged: BTreeMap::new(),
        told: Vec::new(),
        now: Duration::ZERO,
        rng: BotRng::new(seed, A, 0),
        seen,
    };
    while model.host.referee.game().outcome().is_none() {
        if model.seen.steps == STEPS {
            return;
        }
        model.step();
    }
    model.check_result();
}

#[test]
fn nothing_acknowledged_is_lost_no_secret_is_told_and_the_record_always_replays() {
    let [allies, rivals] = ["1212", "123"].map(|teams| Arc::new(battle(teams, "round_limit: 12")));
    let reactor = r#"Reactor(name: "Test", map: (size: (3, 3)), players: 3)"#;
    let reactor: Arc<Reactor> = Arc::new(files::parse(reactor).unwrap());
    let mut seen = Seen::default();
    for seed in (0..).map(Seed) {
        match seed.0 % 3 {
            _ if seen.steps == STEPS => break,
            0 => play_match(&allies, seed, &mut seen),
            1 => play_match(&rivals, seed, &mut seen),
            _ => play_match(&reactor, seed, &mut seen),
        }
    }
    let Seen { turns, timeouts, withdrawals, takeovers, resignations, results, .. } = seen;
    let rare = [turns, timeouts, withdrawals, takeovers, resignations, results];
    assert!(rare.iter().all(|&count| count >= 100), "{seen:?}");
    assert!(seen.confirmations_restored >= 100 && seen.drafts_shared >= 100, "{seen:?}");
}
