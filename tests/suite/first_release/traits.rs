//! The traits that each public type implements. This file only has to compile.

#![allow(dead_code)]

use std::{
    error::Error as StdError,
    fmt::{Debug, Display},
    hash::Hash,
    num::ParseIntError,
    ops::{Deref, DerefMut},
    panic::{RefUnwindSafe, UnwindSafe},
    str::FromStr,
};

use bevy::{
    ecs::component::Mutable,
    prelude::{Component, Message, Plugin, Resource, States, SystemSet},
    state::state::FreelyMutableState,
};
use gridlock::{
    bots::{BotRng, Strategy},
    cli::Cli,
    engine::{
        Game, MatchPlugin, Mirror, Phase, Queue, Stage, TacticsPlugin, TurnResolved, TurnSet,
    },
    files::{Error, Fields, Format, Node, Setup},
    grid::{Adjacency, Cell, Direction, DistanceField, Edges, Grid, Offset, Terrain},
    odds::{Forecast, Prospect},
    report::{Report, Tally},
    rules::{
        BotKind, Chance, Controller, Dice, Effort, Events, Fingerprint, Header, Match, Outcome,
        Refusal, Roll, Ruleset, Seat, SeatId, Seed, TeamId, Turn, View, duel, reactor, tactics,
    },
};
use serde::{Serialize, de::DeserializeOwned};

trait Shared: Send + Sync + Unpin {}
impl<T: Send + Sync + Unpin> Shared for T {}

trait Data: Shared + UnwindSafe + RefUnwindSafe + Clone + Debug + Eq + 'static {}
impl<T: Shared + UnwindSafe + RefUnwindSafe + Clone + Debug + Eq + 'static> Data for T {}

macro_rules! implements {
    ($($type:ty: $($bound:path),+;)+) => {
        $({
            fn has<T: $($bound +)+>() {}
            has::<$type>();
        })+
    };
}

fn types<'a>(_: &'a ()) {
    implements! {
        Cell: Data, Copy, Default, Hash, Ord, Display, Serialize, DeserializeOwned;
        Cell: From<(u16, u16)>;
        (u16, u16): From<Cell>;
        Offset: Data, Copy, Default, Hash, Display;
        Direction: Data, Copy, Hash, Serialize, DeserializeOwned;
        Edges: Data, Copy, Default, Serialize;
        Adjacency: Data, Copy, Default, Serialize;
        Terrain: Data, Copy, Default;
        Grid: Data;
        DistanceField<'a>: Shared, Clone, Debug;

        Seed: Data, Copy, Ord, Display, FromStr<Err = ParseIntError>, Serialize;
        Dice: Data, Copy;
        Roll: Data, Copy, Ord;
        Chance: Data, Copy, Display;
        SeatId: Data, Copy, Default, Hash, Ord;
        TeamId: Data, Copy, Default, Hash, Ord;
        Seat: Data;
        Controller: Data, Copy, Display, FromStr<Err = Refusal>, Serialize, DeserializeOwned;
        Controller: TryFrom<String, Error = Refusal>;
        String: From<Controller>;
        BotKind: Data, Copy;
        Effort: Data, Copy;
        Header: Data;
        Outcome: Data;
        Refusal: Data, Display, StdError;
        Fingerprint: Shared, Debug;
        Match<tactics::Tactics>: Shared, Clone, UnwindSafe, RefUnwindSafe;
        Turn<tactics::Tactics>: Shared, Clone, Debug;
        View<'a, tactics::Tactics>: Shared, Copy;

        tactics::Tactics: Data, Report, Format, Strategy;
        tactics::Tactics: Ruleset<State = tactics::Battle, Orders = tactics::Orders>;
        tactics::Tactics: Ruleset<Pending = tactics::Round, Event = tactics::Event>;
        tactics::UnitId: Data, Copy, Hash, Ord;
        tactics::SpellId: Data, Copy, Hash, Ord;
        tactics::Kind: Data, Serialize;
        tactics::Melee: Data, Copy, Serialize;
        tactics::Ranged: Data, Copy, Serialize;
        tactics::Spell: Data, Serialize;
        tactics::Battle: Data;
        tactics::Unit: Data, Copy;
        tactics::Stats: Data, Copy;
        tactics::Target: Data, Copy;
        tactics::Action: Data, Copy;
        tactics::Attack: Data, Copy;
        tactics::Order: Data, Copy;
        tactics::Orders: Data, Default, FromIterator<tactics::Order>;
        tactics::OrderQueue: Data, Default;
        tactics::Round: Shared, Debug, Default;
        tactics::Event: Data, Copy;
        tactics::Blow: Data, Copy;
        tactics::Obstacle: Data, Copy;
        tactics::Fizzle: Data, Copy;

        reactor::Reactor: Data, Report, Format<Wire = Cell>, Strategy;
        reactor::Reactor: Ruleset<State = reactor::Board, Orders = Cell>;
        reactor::Reactor: Ruleset<Pending = reactor::Cascade, Event = reactor::Event>;
        reactor::Board: Data, Hash;
        reactor::Stack: Data, Copy, Default, Hash;
        reactor::Cascade: Shared, Debug, Default;
        reactor::Event: Data;
        reactor::PackedRules: Shared, Clone, Debug;
        reactor::PackedBoard: Data, Copy, Hash;

        duel::Duel: Data, Report, Format, Strategy;
        duel::Duel: Ruleset<State = duel::Fight, Orders = duel::Move>;
        duel::Duel: Ruleset<Pending = Option<duel::Move>, Event = duel::Event>;
        duel::Action: Data, Copy;
        duel::Symbol: Data, Copy;
        duel::Fight: Data, Copy, Hash;
        duel::Move: Data, Copy;
        duel::Choice: Data, Copy;
        duel::Event: Data, Copy;
        duel::Solution: Data;
        duel::TooManyStates: Data, Copy, Display, StdError;

        Forecast: Shared, Clone, Debug, PartialEq;
        Prospect: Shared, Clone, Debug, Default, PartialEq;
        Tally: Shared, Debug, Default;
        BotRng: Shared, Clone, Debug;
        Cli: Default, Unpin;

        Error: Data, Display, StdError, From<Refusal>;
        Setup: Data, Copy, Default;
        Node<'a>: Copy, Unpin;
        Fields<'a>: Copy, Unpin;
        <tactics::Tactics as Format>::Wire: Shared, Debug, Default;
        <duel::Duel as Format>::Wire: Shared;

        Game<tactics::Tactics>: Shared, Resource, Component<Mutability = Mutable>;
        MatchPlugin<tactics::Tactics>: Shared, Default, Plugin;
        TacticsPlugin: Shared, Default, Plugin;
        Phase: Data, Copy, Default, Hash, States, FreelyMutableState;
        TurnSet: Data, Copy, Hash, SystemSet;
        Stage: Data, Copy, Hash, SystemSet;
        TurnResolved: Shared, Copy, Debug, Message;
        Mirror: Data, Copy, Component<Mutability = Mutable>;
        Queue: Data, Default, Component<Mutability = Mutable>;
        Queue: Deref<Target = tactics::OrderQueue>, DerefMut;
    }
}

/// What any ruleset gives, and what it gets with no further bound.
fn of_any_ruleset<'a, R: Ruleset>(_: &'a R) {
    implements! {
        R: Send, Sync, std::any::Any;
        R::State: Clone, Send, Sync;
        R::Orders: Clone, Debug, PartialEq, Send, Sync;
        R::Pending: Default, Send, Sync;
        R::Event: Clone, Debug, Send, Sync;
        Match<R>: Clone, Send, Sync;
        Turn<R>: Clone, Send, Sync;
        View<'a, R>: Copy, Send, Sync;
        Game<R>: Resource, Send, Sync;
    }
}

fn of_any_type<T>() -> (impl Events<T>, impl Events<T>) {
    implements! {
        MatchPlugin<T>: Default, Send, Sync;
    }
    (Vec::<T>::new(), ())
}

fn of_the_other_traits<S: Strategy, R: Report, F: Format, D: Ruleset + Debug>() {
    implements! {
        S: Ruleset;
        MatchPlugin<S>: Plugin;
        R: Ruleset;
        F: Report;
        F::Wire: Serialize, DeserializeOwned;
        Turn<D>: Debug;
    }
}
