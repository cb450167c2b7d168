//! Downloads, and links to pass on.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::address::{invitation, link_to};
use crate::{
    client::{
        Step, launch,
        links::Place,
        play::BoardView,
        screens::Form,
        sharing::{Means, Share},
        ui::Dialogs,
    },
    engine::Game,
    files::{Error, Portable, Setup, disk, folders::file_name, record},
    rules::{duel::Duel, reactor::Reactor, tactics::Tactics},
};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn download(name: &str, bytes: &[u8]);
    fn offerLink(link: &str);
}

pub fn plugin(app: &mut App) {
    let matches = (share_match::<Tactics>, share_match::<Reactor>, share_match::<Duel>);
    app.add_systems(Update, (share, matches).in_set(Step::Act));
}

fn share(mut intents: MessageReader<Share>, form: Option<Res<Form>>, mut dialogs: ResMut<Dialogs>) {
    for intent in intents.read() {
        match (intent, &form) {
            (Share::Room(link), _) => offerLink(&invitation(link)),
            (Share::Scenario(means), Some(form)) => {
                share_scenario(form, *means).unwrap_or_else(|error| dialogs.fail(error));
            }
            (Share::Text { name, text }, _) => download(name, text.as_bytes()),
            (Share::Record(path), _) => match disk::read(path) {
                Ok(file) => {
                    download(&path.file_name().unwrap_or_default().to_string_lossy(), &file)
                }
                Err(error) => dialogs.fail(Error::io("read", path, &error)),
            },
            (Share::Scenario(_) | Share::Match(_), _) => {}
        }
    }
}

fn share_scenario(Form { source, preview, .. }: &Form, means: Means) -> Result<(), Error> {
    match means {
        Means::File => download(&file_name(&preview.header.name, "ron"), source.text.as_bytes()),
        Means::Link => {
            let place = match launch::portable(source, &Setup::default())? {
                Portable::BuiltIn(name) => Place::BuiltIn(name),
                Portable::Text(text) => Place::Scenario(text.into()),
            };
            offerLink(&link_to(&place));
        }
    }
    Ok(())
}

fn share_match<R: BoardView>(mut intents: MessageReader<Share>, game: If<Res<Game<R>>>) {
    for intent in intents.read() {
        let Share::Match(means) = intent else { continue };
        let file = record::transcript(&**game.current().rules(), game.referee.history());
        match means {
            Means::File => {
                download(&file_name(&game.referee.header().name, "jsonl"), file.as_bytes())
            }
            Means::Link => offerLink(&link_to(&Place::Match(file.into()))),
        }
    }
}
