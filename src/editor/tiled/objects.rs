//! Objects become units and zones, by their class.

use std::collections::{BTreeMap, BTreeSet};

use tiled::Object;

use super::{Frame, Placed, Properties, Unused, geometry::Figure};
use crate::{
    editor::{army::Ids, recipes},
    files::{
        Outline,
        draft::Table,
        tactics::{
            Catalogue, Draft,
            draft::{Player, Unit, Victory},
        },
        tidy,
    },
    grid::Cell,
    rules::tactics::Tactics,
};

/// An object, with what it has from its tile and its layer.
struct Piece {
    /// For messages.
    title: String,
    name: Option<String>,
    class: String,
    layer: String,
    figure: Option<Figure>,
    properties: Properties,
}

impl Piece {
    fn new(object: &Object<'_>, placed: &Placed<'_>) -> Self {
        let tile = object.get_tile().and_then(|tile| tile.get_tile());
        let name = Some(tidy(&object.name).into_owned()).filter(|name| !name.is_empty());
        let shown = name.as_ref().map_or(object.id().to_string(), |name| format!("`{name}`"));
        let title = format!("the object {shown} in the layer `{}`", placed.layer.name);
        let class = match &tile {
            Some(tile) if object.user_type.is_empty() => &tile.user_type,
            _ => &object.user_type,
        };
        let sources = tile.iter().map(|tile| &tile.properties).chain([&object.properties]);
        Self {
            properties: Properties::new(title.clone(), sources),
            title,
            name,
            class: tidy(class).to_lowercase(),
            layer: tidy(&placed.layer.name).into(),
            figure: Figure::of(object, placed.offset).filter(|_| object.visible),
        }
    }

    fn is_zone(&self) -> bool {
        ["base", "exit", "zone"].contains(&&*self.class)
    }
}

pub fn place(
    layers: &[Placed<'_>],
    frame: &Frame,
    outline: &Outline,
    draft: &mut Draft,
    unused: &mut Unused,
) {
    let mut pieces = Vec::new();
    for placed in layers {
        let objects = placed.layer.as_object_layer().into_iter().flat_map(|it| it.objects());
        pieces.extend(objects.map(|object| Piece::new(&object, placed)));
    }
    let (zones, units): (Vec<_>, Vec<_>) = pieces.into_iter().partition(Piece::is_zone);
    let mut finish = |piece: Piece, result: Result<(), String>| match result {
        Ok(()) => piece.properties.finish(unused),
        Err(why) => unused.note(format!("{} is left out: {why}", piece.title)),
    };

    let stand_ins = std::mem::take(&mut draft.players);
    let mut players_in: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for mut piece in units {
        let player = add_unit(&mut piece, frame, &outline.catalogue, draft);
        players_in.entry(piece.layer.clone()).or_default().extend(player.as_ref());
        finish(piece, player.map(drop));
    }
    for player in stand_ins {
        if draft.players.len() < 2
            && draft.players.iter().all(|it| !is_alike(&it.name, &player.name))
        {
            draft.players.push(player);
        }
    }
    give_ids(draft);
    for mut piece in zones {
        let mut cells = piece.figure.as_ref().map_or(Vec::new(), |figure| frame.cells_in(figure));
        cells.retain(|&cell| outline.grid.as_ref().is_some_and(|grid| grid.is_open(cell)));
        // A layer whose units are all one player's is that player's, whatever it is called.
        let players = players_in.get(&piece.layer).filter(|players| players.len() == 1);
        if let Some(&player) = players.and_then(BTreeSet::first) {
            piece.layer.clone_from(&draft.players[player].name);
        }
        let result = add_zone(&mut piece, cells, draft);
        finish(piece, result);
    }
}

/// Names in a map are typed in many places, and not always in the same case.
fn is_alike(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

const NO_FIGURE: &str = "it is hidden, or is a line or a text";

/// Gives the place of its player.
fn add_unit(
    piece: &mut Piece,
    frame: &Frame,
    known: &Catalogue,
    draft: &mut Draft,
) -> Result<usize, String> {
    let figure = piece.figure.as_ref().ok_or(NO_FIGURE)?;
    let kind = piece.properties.take("kind").unwrap_or_else(|| piece.class.clone()).to_lowercase();
    if kind.is_empty() {
        return Err("it has no class".into());
    } else if known.kind(&kind).is_none() {
        return Err(format!(
            "`{kind}` is no built-in kind, and nor is it `base`, `exit` or `zone`"
        ));
    }
    let at = frame.cell_under(figure).ok_or("it is off the map")?;
    let team: Option<String> = piece.properties.take("team");
    let name =
        piece.properties.take("player").or(team.clone()).unwrap_or_else(|| piece.layer.clone());
    let place = draft
        .players
        .iter()
        .position(|it| is_alike(&it.name, &name))
        .unwrap_or(draft.players.len());
    if place == Tactics::MAX_PLAYERS {
        return Err(format!("`{name}` would be one player more than {}", Tactics::MAX_PLAYERS));
    } else if place == draft.players.len() {
        draft.players.push(Player { name, ..Player::default() });
    }
    // A team is spelled as it was the first time.
    let team =
        team.map(|team| draft.teams().into_iter().find(|it| is_alike(it, &team)).unwrap_or(team));
    let player = &mut draft.players[place];
    if let (Some(known), Some(team)) = (&player.team, &team)
        && known != team
    {
        return Err(format!(
            "its team is `{team}`, and that of the other units of `{}` is `{known}`",
            player.name
        ));
    }
    player.team = player.team.take().or(team);
    player.units.push(Unit {
        id: piece.properties.take("id").unwrap_or_default(),
        name: piece.name.clone(),
        kind,
        at,
        hp: piece.properties.take("hp"),
        reserve: piece.properties.take("reserve"),
        stance: None,
    });
    Ok(place)
}

fn give_ids(draft: &mut Draft) {
    let mut ids = Ids::new(draft);
    let nameless: Vec<_> =
        draft.units().filter(|(_, it)| it.id.is_empty()).map(|it| it.0).collect();
    for slot in nameless {
        slot.unit(draft).id = ids.next(draft, slot.player);
    }
}

fn add_zone(piece: &mut Piece, cells: Vec<Cell>, draft: &mut Draft) -> Result<(), String> {
    piece.figure.as_ref().ok_or(NO_FIGURE)?;
    if cells.is_empty() {
        return Err("it covers no open cell".into());
    }
    let named = piece.properties.take::<String>("player").or(piece.properties.take("team"));
    let owner = named.as_ref().unwrap_or(&piece.layer);
    let player =
        draft.players.iter().find(|it| is_alike(it.team(), owner) || is_alike(&it.name, owner));
    let team = player.map(|player| player.team().to_owned());
    if piece.class == "zone" && (team.is_some() || named.is_none()) {
        let rounds = piece.properties.take("rounds").unwrap_or(recipes::ROUNDS_TO_HOLD);
        let zone = piece.name.as_deref().unwrap_or("the zone");
        for team in team.map_or(draft.teams(), |team| vec![team]) {
            draft.triggers.push(recipes::holding(&team, zone, cells.clone(), rounds));
        }
        return Ok(());
    }
    let team = team.ok_or_else(|| format!("no team or player with units is called `{owner}`"))?;
    let is_base = piece.class == "base";
    let victory = draft.victory.get_or_insert_with(|| match is_base {
        true => Victory::Capture { bases: Table::default(), hold: None },
        false => Victory::Breakout { team: team.clone(), exits: Vec::new(), need: None },
    });
    match victory {
        Victory::Capture { bases, hold } if is_base => {
            let base = union(bases.get_mut(&team).map_or(&[], |it| it), cells);
            bases.insert(&team, base);
            *hold = piece.properties.take("hold").or(*hold);
        }
        Victory::Breakout { team: encircled, exits, need } if !is_base && *encircled == team => {
            *exits = union(exits, cells);
            *need = piece.properties.take("need").or(*need);
        }
        _ => return Err("a battle has either bases, or the exits of one team".into()),
    }
    Ok(())
}

fn union(known: &[Cell], more: Vec<Cell>) -> Vec<Cell> {
    BTreeSet::from_iter(known.iter().copied().chain(more)).into_iter().collect()
}
