//! Each function's exact signature, under its least bounds. This file only has to compile.

#![allow(dead_code, clippy::type_complexity)]

use std::{
    ffi::OsString,
    io::Write,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use gridlock::{
    bots::{self, BotRng, Strategy},
    cli::Cli,
    engine::{Game, Mirror, Queue, Stage},
    files::{self, Error, Fields, Format, Node, Setup},
    grid::{Adjacency, Cell, Direction, DistanceField, Edges, Grid, Offset, Terrain},
    odds::{Forecast, Prospect},
    report::{self, Report, Tally},
    rules::{
        BotKind, Chance, Controller, Dice, Effort, Events, Fingerprint, Header, Match, Outcome,
        Refusal, Roll, Ruleset, Seat, SeatId, Seed, TeamId, Turn, View,
        duel::{self, Duel, Fight, Move, Solution, Symbol, TooManyStates},
        reactor::{Board, PackedBoard, PackedRules, Reactor, Stack},
        tactics::{
            Action, Attack, Battle, Kind, Order, OrderQueue, Orders, Ranged, Spell, SpellId, Stats,
            Tactics, Target, Unit, UnitId,
        },
    },
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

type Checked = Result<(), Refusal>;

fn yields<T>(_: impl Iterator<Item = T> + Send) {}
fn yields_again<T>(_: impl Iterator<Item = T> + Send + Clone) {}
fn borrows_nothing(_: impl Sized + 'static) {}

fn grid<'a>(grid: &'a Grid, cell: Cell) {
    let _: fn(u16, u16) -> Cell = Cell::new;
    let _: fn(i16, i16) -> Offset = Offset::new;
    let _: [Direction; 8] = Direction::ALL;
    let _: fn(Direction) -> Offset = Direction::offset;
    let _: fn(Direction) -> bool = Direction::is_diagonal;
    let _: fn(Adjacency) -> &'static [Direction] = Adjacency::directions;
    let _: fn(Adjacency, Offset) -> u32 = Adjacency::length;
    let _: fn(Terrain) -> char = Terrain::symbol;
    let _: fn(u16, u16, Edges, Adjacency) -> Option<Grid> = Grid::open;
    let _: [fn(&Grid) -> u16; 2] = [Grid::width, Grid::height];
    let _: fn(&Grid) -> Edges = Grid::edges;
    let _: fn(&Grid) -> Adjacency = Grid::adjacency;
    let _: fn(&Grid) -> usize = Grid::area;
    let _: [fn(&Grid, Cell) -> bool; 2] = [Grid::contains, Grid::is_open];
    let _: fn(&Grid, Cell) -> usize = Grid::index;
    let _: fn(&Grid, Cell) -> Terrain = Grid::terrain;
    let _: fn(&Grid, Cell, Offset) -> Option<Cell> = Grid::shift;
    let _: fn(&Grid, Cell, Direction) -> Option<Cell> = Grid::step;
    let _: fn(&Grid, Cell, Cell) -> Offset = Grid::offset;
    let _: fn(&Grid, Cell, Cell) -> u32 = Grid::distance;
    let _: fn(&Grid, Cell, Cell) -> bool = Grid::sees;
    let _: fn(&Grid, Cell, Cell) -> Option<Vec<Cell>> = Grid::path;
    let _: fn(&'a Grid, Vec<Cell>) -> DistanceField<'a> = DistanceField::new;
    let _: fn(&DistanceField<'a>, Cell) -> Option<u32> = DistanceField::get;
    yields::<Cell>(Grid::cells(grid));
    borrows_nothing(grid.cells());
    yields_again::<(Direction, Cell)>(Grid::neighbours(grid, cell));
}

fn rules<Text: Into<String>, Seats: IntoIterator<Item = SeatId>>(header: &Header) {
    let _: fn(u64) -> Seed = Seed;
    let _: fn(Seed, u32) -> Dice = Seed::dice;
    let _: fn(u64) -> Dice = Dice;
    let _: fn(Dice, u64, u8) -> Roll = Dice::roll;
    let _: fn(Roll, u32) -> u32 = Roll::below;
    let _: fn(Roll, Chance) -> bool = Roll::passes;
    let _: fn(u32) -> Chance = Chance::percent;
    let _: fn(Chance) -> f64 = Chance::probability;
    let _: fn(u8) -> SeatId = SeatId;
    let _: fn(SeatId) -> usize = SeatId::index;
    let _: fn(u8) -> TeamId = TeamId;
    let _: fn(TeamId) -> usize = TeamId::index;
    let _: fn(Text, TeamId) -> Seat = Seat::new;
    let _: fn(Controller) -> Option<BotKind> = Controller::bot;
    let _: fn(Text, Vec<Seat>) -> Header = Header::new;
    let _: fn(&Header, SeatId) -> &str = Header::player;
    let _: fn(&Header, SeatId) -> TeamId = Header::team;
    let _: fn(&Header, &str) -> Result<SeatId, Refusal> = Header::find;
    let _: fn(Seats, &'static str) -> Outcome = Outcome::new;
    let _: fn(Text) -> Refusal = Refusal::new;
    let _: fn(&mut Fingerprint, Vec<u32>) = Fingerprint::add;
    yields_again::<SeatId>(Header::seat_ids(header));
    borrows_nothing(header.seat_ids());
}

fn ruleset<R: Ruleset, E: Events<R::Event>, F: FnMut() -> Roll, M: FnOnce() -> R::Event>() {
    let _: (&'static str, u32, &'static [&'static str]) = (R::NAME, R::VERSION, R::STAGES);
    let _: fn(&R) -> &Header = R::header;
    let _: fn(&R) -> R::State = R::start;
    let _: fn(&R, &R::State, SeatId) -> bool = R::acts;
    let _: fn(&R, &R::State, SeatId, &R::Orders) -> Checked = R::check;
    let _: fn(&R, &mut R::Pending, SeatId, &R::Orders) = R::commit;
    let _: fn(&R, usize, &mut R::State, &mut R::Pending, Dice, &mut E) = R::resolve;
    let _: fn(&R, &mut R::State, &mut E) -> Option<Outcome> = R::judge;
    let _: fn(&R, &R::State, SeatId, &mut F) -> R::Orders = R::random_orders;
    let _: fn(&R, &R::State, &mut Fingerprint) = R::fingerprint;
    let _: fn(&R) -> Option<R::Orders> = R::pass;
    let _: fn(&mut E, M) = E::emit;
}

fn matches<R: Ruleset, Rules: Into<Arc<R>>, E: Events<R::Event>>(game: &Match<R>) {
    let _: fn(Rules) -> Match<R> = Match::new;
    let _: fn(&Match<R>) -> &Arc<R> = Match::rules;
    let _: fn(&Match<R>) -> &R::State = Match::state;
    let _: [fn(&Match<R>) -> u32; 2] = [Match::turns_played, Match::next_turn];
    let _: fn(&Match<R>) -> Option<&Outcome> = Match::outcome;
    let _: fn(&Match<R>, SeatId) -> View<'_, R> = Match::view;
    let _: fn(&Match<R>) -> String = Match::hash;
    let _: fn(&Match<R>, SeatId, &R::Orders) -> Checked = Match::check;
    let _: fn(&mut Match<R>, &Turn<R>, &mut E) -> Checked = Match::play;
    yields::<SeatId>(Match::acting(game));
}

fn view<'a, R: Ruleset>(view: View<'a, R>) -> (&'a R, &'a R::State, SeatId) {
    (view.rules, view.state, view.seat)
}

fn turn<R: Ruleset>(Turn { orders, dice }: Turn<R>) -> (Vec<(SeatId, R::Orders)>, Dice) {
    (orders, dice)
}

fn tactics(rules: &Tactics, battle: &Battle, unit: UnitId) {
    let _: fn(UnitId) -> usize = UnitId::index;
    let _: fn(&Ranged, u32) -> u32 = Ranged::scatter_radius;
    let _: fn(&Tactics) -> &Grid = Tactics::grid;
    let _: fn(&Tactics, &str) -> Option<UnitId> = Tactics::unit_named;
    let _: fn(&Tactics, UnitId) -> &str = Tactics::name;
    let _: fn(&Tactics, UnitId) -> &Kind = Tactics::kind;
    let _: fn(&Tactics, UnitId) -> SeatId = Tactics::owner;
    let _: fn(&Tactics, UnitId) -> TeamId = Tactics::team;
    let _: fn(&Tactics, SpellId) -> &Spell = Tactics::spell;
    let _: fn(&Tactics, &str) -> Option<SpellId> = Tactics::spell_named;
    let _: fn(&Tactics, &Battle, Cell) -> Option<UnitId> = Tactics::occupant;
    let _: fn(&Tactics, &Battle, UnitId) -> Stats = Tactics::stats;
    let _: fn(&Tactics, &Battle, UnitId, SpellId) -> u16 = Tactics::cooldown;
    let _: fn(&Tactics, &Battle, SeatId, &Order) -> Checked = Tactics::check_order;
    let _: fn(&Tactics, &Battle, UnitId) -> Vec<Order> = Tactics::options;
    let _: fn(&Battle, UnitId) -> Option<Unit> = Battle::unit;
    let _: fn(&Battle, SeatId) -> u32 = Battle::unit_count;
    let _: [fn(&Battle) -> u32; 2] = [Battle::rounds_played, Battle::escaped];
    let _: fn(&Battle, TeamId) -> u32 = Battle::held_for;
    yields::<UnitId>(Tactics::unit_ids(rules));
    borrows_nothing(rules.unit_ids());
    yields::<(SpellId, u16)>(Tactics::changes(rules, battle, unit));
    yields_again::<Action>(Tactics::actions(rules, unit));
    yields_again::<(UnitId, Unit)>(Battle::units(battle));
}

fn orders<Step: Into<Option<Direction>>, Blow: Into<Option<Attack>>>(orders: &Orders) {
    type Planned = Result<OrderQueue, Refusal>;
    let _: fn(Action, Target) -> Attack = Action::at;
    let _: fn(UnitId) -> Order = Order::hold;
    let _: fn(Order, Step) -> Order = Order::moving;
    let _: fn(Order, Blow) -> Order = Order::attacking;
    let _: fn(&Order) -> bool = Order::is_hold;
    let _: fn(&Tactics, &Battle, Order) -> OrderQueue = OrderQueue::of;
    let _: fn(UnitId) -> OrderQueue = OrderQueue::chasing;
    let _: fn(&OrderQueue) -> bool = OrderQueue::is_empty;
    let _: fn(&OrderQueue, &Tactics, &Battle, UnitId, Cell) -> Planned = OrderQueue::walking_to;
    let _: fn(&OrderQueue, &Tactics, &Battle, UnitId, Attack) -> Planned = OrderQueue::attacking;
    let _: fn(&OrderQueue, &Tactics, &Battle, UnitId) -> Order = OrderQueue::order;
    let _: fn(&mut OrderQueue, &Battle, UnitId) = OrderQueue::advance;
    yields_again::<Order>(Orders::iter(orders));
}

fn reactor(rules: &Reactor, board: &Board, seat: SeatId) {
    let _: fn(&Reactor) -> &Grid = Reactor::grid;
    let _: fn(&Reactor, Cell) -> u8 = Reactor::critical_mass;
    let _: fn(&Reactor, &Board, Cell) -> Option<Stack> = Reactor::stack;
    let _: fn(&Board) -> Option<SeatId> = Board::next;
    let _: fn(&Board, SeatId) -> u32 = Board::atoms;
    let _: fn(&Board, SeatId) -> bool = Board::is_out;
    let _: fn(&Reactor) -> Option<PackedRules> = PackedRules::new;
    let _: fn(&PackedRules, &Board) -> PackedBoard = PackedRules::pack;
    let _: fn(&PackedRules, &PackedBoard) -> u64 = PackedRules::moves;
    let _: fn(&PackedRules, &mut PackedBoard, u32) = PackedRules::place;
    let _: fn(&PackedBoard) -> Option<SeatId> = PackedBoard::next;
    yields::<(Cell, Stack)>(Reactor::stacks(rules, board));
    yields::<Cell>(Reactor::moves(rules, board, seat));
}

fn duel(rules: &Duel, fight: &Fight, cell: Cell) {
    let _: usize = Duel::MAX_STATES;
    let _: fn(&Duel, Cell) -> Option<duel::Action> = Duel::action;
    let _: fn(&Duel, Cell, u32) -> Option<Symbol> = Duel::symbol;
    let _: fn(&Duel, &Fight) -> Result<Option<Solution>, TooManyStates> = Duel::solve;
    let _ = |error: TooManyStates| matches!(error, TooManyStates { .. });
    yields::<Cell>(Duel::destinations(rules, cell));
    yields::<Move>(Duel::moves(rules, fight));
    yields_again::<&str>(Duel::weapon_names(rules));
    yields_again::<&str>(Duel::item_names(rules));
}

fn odds() {
    let _: fn(&Tactics, &Battle, &Orders) -> Result<Forecast, Refusal> = Forecast::new;
    let _: [fn(&Prospect) -> f64; 2] = [Prospect::death, Prospect::mean_hp];
}

fn report<R: Report>(rules: &R, state: &R::State) -> impl Serialize {
    let _: fn(&R, &R::Event) -> Value = R::event_json;
    let _: fn(&R, &R::State) -> String = R::picture;
    let _: fn(&R, &R::Event) -> String = R::narrate;
    let _: fn(&R) -> Value = R::scenario_json;
    let _: fn(&R, &[R::Event], bool, &mut Tally) = R::tally;
    let _: fn(&Match<R>, &[R::Event]) -> String = report::turn_json::<R>;
    let _: fn(&Match<R>, &[R::Event]) -> String = report::turn_text::<R>;
    R::state_json(rules, state)
}

fn files<R: Format, Name: AsRef<Path>>() {
    type Given<R> = Vec<(SeatId, <R as Ruleset>::Orders)>;
    let _: fn(Name) -> Result<R, Error> = files::load::<R>;
    let _: fn(PathBuf) -> Result<R, Error> = files::load::<R>;
    let _: fn(&str) -> Result<R, Error> = files::parse::<R>;
    let _: fn(&Match<R>, &str) -> Result<Given<R>, Error> = files::parse_orders::<R>;
    let _: fn(Node<'_>, &Setup) -> Option<R> = R::read;
    let _: fn(&R) -> String = R::write;
    let _: fn(&R, &R::Orders) -> R::Wire = R::to_wire;
    let _: fn(&R, R::Wire) -> Result<R::Orders, Refusal> = R::from_wire;
    let _: fn(&R, Node<'_>) -> Option<R::Orders> = R::read_orders;
    let _: fn(&R, Node<'_>) = R::proofread;
    let _: fn(&Match<R>, Node<'_>, &[SeatId]) -> Option<Given<R>> = R::read_turn;
}

fn nodes<'a, Any, Text, Number, Word, Owned>(
    node: Node<'a>,
) -> Option<impl Iterator<Item = Node<'a>> + Clone + 'a>
where
    Text: std::fmt::Display,
    Number: TryFrom<i64> + Into<i64> + Copy,
    Word: Copy,
    Owned: DeserializeOwned,
{
    let _: [fn(Node<'a>, Text); 2] = [Node::error, Node::warn];
    let _: fn(Node<'a>, Text, u8) = Node::error_with;
    let _: fn(Node<'a>, u8, Text) = Node::error_with;
    let _: fn(Node<'a>, Result<Any, Text>) -> Option<Any> = Node::check::<Any>;
    let _: fn(Node<'a>, RangeInclusive<Number>) -> Option<Number> = Node::number::<Number>;
    let _: fn(Node<'a>) -> Option<Cell> = Node::cell;
    let _: fn(Node<'a>) -> Option<String> = Node::name;
    let _: fn(Node<'a>, &str, &[(&str, Word)]) -> Option<Word> = Node::keyword::<Word>;
    let _: fn(Node<'a>) -> Option<Owned> = Node::deserialize::<Owned>;
    let _: fn(Node<'a>, u16, &Setup) -> Option<Grid> = Node::grid;
    let _: fn(Node<'a>, &'static str, &[&str]) -> Option<Fields<'a>> = Node::fields;
    let _: [fn(Fields<'a>, &str) -> Option<Node<'a>>; 2] = [Fields::get, Fields::need];
    let _: fn(Fields<'a>, &str, RangeInclusive<Number>) -> Option<Number> =
        Fields::number::<Number>;
    let _: fn(Fields<'a>, &str, Number, RangeInclusive<Number>) -> Number =
        Fields::number_or::<Number>;
    let _: fn(Fields<'a>, Vec<Seat>) -> Header = Fields::header;
    Node::list(node)
}

fn bots<R: Strategy, Who: Fn(SeatId) -> Option<BotKind>>() {
    let _: fn(View<'_, R>, &mut BotRng) -> R::Orders = R::greedy;
    let _: fn(View<'_, R>, Effort, &mut BotRng) -> R::Orders = R::search;
    let _: fn(View<'_, R>) -> Option<R::Orders> = R::scripted;
    let _: fn(Seed, SeatId, u32) -> BotRng = BotRng::new;
    let _: fn(&mut BotRng) -> Roll = BotRng::roll;
    let _: fn(BotKind, View<'_, R>, BotRng) -> R::Orders = bots::decide::<R>;
    let _: fn(&Match<R>, Seed, Who) -> Turn<R> = bots::turn::<R>;
    let _: fn(&mut Game<R>, SeatId) = Game::time_out;
}

fn engine<R: Ruleset, Rules: Into<Arc<R>>, Who: FnMut(SeatId) -> Controller>(game: &Game<R>) {
    let _: fn(Rules, Seed, Who) -> Game<R> = Game::new;
    let _: fn(&Game<R>) -> &Match<R> = Game::current;
    let _: fn(&Game<R>) -> &[R::Event] = Game::events;
    let _: fn(&Game<R>) -> &[Turn<R>] = Game::history;
    let _: fn(&Game<R>) -> &[Controller] = Game::controllers;
    let _: fn(&mut Game<R>, SeatId, Controller) = Game::set_controller;
    let _: [fn(&mut Game<R>, SeatId, R::Orders) -> Checked; 2] = [Game::draft, Game::submit];
    let _: [fn(&mut Game<R>, SeatId) -> Checked; 2] = [Game::confirm, Game::withdraw];
    let _: fn(&Mirror) -> UnitId = Mirror::id;
    let _: fn(&Mirror) -> Cell = Mirror::at;
    let _: fn(&Mirror) -> u32 = Mirror::hp;
    let _: fn(OrderQueue) -> Queue = Queue;
    let _: fn(&'static str) -> Stage = Stage;
    yields::<SeatId>(Game::waiting_for(game));
}

fn cli<R: Format + Strategy, Args: IntoIterator<Item: Into<OsString> + Clone>>() {
    let _: fn(Cli) -> Cli = Cli::ruleset::<R>;
    let _: fn(&Cli) -> ExitCode = Cli::main;
    let _: fn(&Cli, Args, &mut dyn Write, &mut dyn Write) -> u8 = Cli::run;
}
