//! A room that this machine has a seat in, or the key of.

use std::{cmp::Reverse, path::PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    files::{Error, disk, folders},
    net::{Address, Invitation, Ticket},
};

const EXTENSION: &str = "room";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub link: String,
    /// `None` for a maker who only watches.
    pub player: Option<String>,
    pub token: Option<String>,
    pub key: Option<String>,
    pub title: String,
    /// How many turns the player has watched.
    pub seen: u32,
    /// The number of the last line of chat that they have been shown.
    pub chat_read: u64,
}

impl Bookmark {
    /// The one last used first.
    pub fn all() -> Vec<Self> {
        let mut paths = folders::list("seats", EXTENSION);
        paths.sort_by_cached_key(|path| Reverse(disk::modified(path)));
        let read = |path| serde_json::from_slice(&disk::read(path).ok()?).ok();
        paths.into_iter().filter_map(read).collect()
    }

    /// That of the room which `invitation` leads to: for its player, or else for any seat that no
    /// other window is in.
    pub fn find(invitation: &Invitation) -> Option<Self> {
        let given = Address::parse(&invitation.address).ok()?.with_code(invitation.code.as_deref());
        let room = given.room(given.room_id()?);
        let is_free = |bookmark: &Self| match (&bookmark.player, Address::parse(&bookmark.link)) {
            (Some(player), Ok(link)) => !matches!(Ticket::open(&link, player), Ok(None)),
            _ => true,
        };
        let is_wanted = |bookmark: &Self| match (&invitation.player, &bookmark.player) {
            (Some(wanted), Some(player)) => wanted.to_lowercase() == player.to_lowercase(),
            (Some(_), None) => false,
            (None, _) => is_free(bookmark),
        };
        let is_of_room =
            |bookmark: &Self| Address::parse(&bookmark.link).is_ok_and(|it| it.is_found_by(&room));
        Self::all().into_iter().filter(is_of_room).find(is_wanted)
    }

    /// `invitation`, with all that this knows.
    pub fn complete(&self, invitation: Invitation) -> Invitation {
        Invitation {
            address: self.link.clone(),
            player: self.player.clone(),
            token: invitation.token.or_else(|| self.token.clone()),
            key: invitation.key.or_else(|| self.key.clone()),
            code: None,
            ..invitation
        }
    }

    fn path(&self) -> Result<PathBuf, Error> {
        let subject = format!("{}\n{}", self.link, self.player.as_deref().unwrap_or_default());
        Ok(folders::seat_file(&subject)?.with_extension(EXTENSION))
    }

    pub fn save(&self) -> Result<(), Error> {
        folders::replace(&self.path()?, serde_json::json!(self).to_string().as_bytes())?;
        // A maker who has sat down needs only one.
        if self.player.is_some() && self.key.is_some() {
            Self { player: None, ..self.clone() }.forget();
        }
        Ok(())
    }

    pub fn forget(&self) {
        if let Ok(path) = self.path() {
            let _ = disk::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first release that had rooms wrote this file. It must never be regenerated.
    #[test]
    fn one_in_its_first_format_still_leads_to_its_seat() {
        let bookmark: Bookmark =
            serde_json::from_str(include_str!("../../../tests/data/bookmark-1.json")).unwrap();
        let Invitation { address, player, token, .. } = bookmark.complete(Invitation::default());
        assert_eq!(address, "http://127.0.0.1:17464/r/5E2EX25MY722XV8RRNFFZ4Y964");
        assert_eq!(
            (player.unwrap(), token.unwrap()),
            ("Blue".into(), "YV96HDP76YP4H3PVF5T8AZGHVD".into())
        );
        assert_eq!((bookmark.title.as_str(), bookmark.seen), ("The Causeway", 3));
    }
}
