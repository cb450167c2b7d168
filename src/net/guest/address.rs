//! Where a host, a server or a room is, from any way in which a person may write that.

use std::fmt;

use http::Uri;

use super::LinkError;
use crate::{
    files::printable,
    net::{protocol::DEFAULT_PORT, secret},
};

/// A `ws` or `wss` URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address(Uri);

impl Address {
    /// Takes `HOST`, `HOST:PORT`, a WebSocket URL, or a link as a browser shows it.
    pub fn parse(text: &str) -> Result<Self, LinkError> {
        let text = text.trim();
        let address = match text.split_once("#room=") {
            // As the web page shows a room: by its link, or by its id on the page's own server.
            Some((_, link)) if link.contains("://") => Self::read(link),
            Some((page, id)) => Self::read(page).map(|server| server.room(id)),
            None => Self::read(text),
        };
        address.ok_or_else(|| LinkError::Address(printable(text)))
    }

    fn read(text: &str) -> Option<Self> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let written: Uri = format!("ws://{rest}").parse().ok()?;
        let authority = written.authority()?;
        let lacks_port = authority.as_str() == authority.host();
        if authority.host().is_empty() || !lacks_port && authority.port_u16().is_none() {
            return None;
        }
        let start = match scheme.to_ascii_lowercase().as_str() {
            "" if lacks_port => format!("ws://{authority}:{DEFAULT_PORT}"),
            "" | "ws" | "http" => format!("ws://{authority}"),
            "wss" | "https" => format!("wss://{authority}"),
            _ => return None,
        };
        join(&start, written.path(), written.query())
    }

    pub fn uri(&self) -> &Uri {
        &self.0
    }

    /// The host's name or number, and the port.
    pub fn socket(&self) -> (&str, u16) {
        let usual = if self.0.scheme_str() == Some("wss") { 443 } else { 80 };
        let host = self.0.host().unwrap_or_default().trim_matches(['[', ']']);
        (host, self.0.port_u16().unwrap_or(usual))
    }

    /// The server's own path, and the id or code of the room if it leads to one.
    fn split(&self) -> (&str, Option<&str>) {
        let path = self.0.path().trim_end_matches('/');
        match path.rsplit_once("/r/") {
            Some((server, room)) if !room.contains('/') => (server, Some(room)),
            _ => (path, None),
        }
    }

    /// The id or code of the room that it leads to.
    pub fn room_id(&self) -> Option<&str> {
        self.split().1
    }

    /// Whether it is the link of the room that `other` leads to, by its id or by its code.
    pub fn is_found_by(&self, other: &Self) -> bool {
        let (Some(id), Some(given)) = (self.room_id(), other.room_id()) else { return false };
        let is_named = id == given || secret::is_room_code(given) && id.starts_with(given);
        is_named && self.lobby() == other.lobby()
    }

    /// Another path of the same server.
    fn beside(&self, path: &str) -> Self {
        let (scheme, authority) = (self.0.scheme_str(), self.0.authority().map(|it| it.as_str()));
        let start = format!("{}://{}", scheme.unwrap_or_default(), authority.unwrap_or_default());
        join(&start, &format!("{}{path}", self.split().0), self.0.query())
            .unwrap_or_else(|| self.clone())
    }

    pub fn lobby(&self) -> Self {
        self.beside("/rooms")
    }

    /// The room of this server that has that id or code.
    pub fn room(&self, id: &str) -> Self {
        self.beside(&format!("/r/{}", secret::for_address(id)))
    }

    /// A room's code goes in the path, where a proxy can see which server has the room.
    pub fn with_code(self, code: Option<&str>) -> Self {
        match code {
            Some(code) if secret::is_room_code(code) && self.room_id().is_none() => self.room(code),
            _ => self,
        }
    }

    /// As it is passed from person to person.
    pub fn link(&self) -> String {
        self.to_string().replacen("ws", "http", 1)
    }

    /// What a person would type for its server.
    pub fn server(&self) -> String {
        let link = self.beside("").link();
        let short = link.strip_prefix("http://").filter(|_| self.0.port().is_some());
        short.unwrap_or(&link).trim_end_matches('/').into()
    }
}

fn join(start: &str, path: &str, query: Option<&str>) -> Option<Address> {
    let path = if path.is_empty() { "/" } else { path };
    let query = query.map(|query| format!("?{query}")).unwrap_or_default();
    format!("{start}{path}{query}").parse().ok().map(Address)
}

/// A seat's token is kept under this, so it must not change for an address that has ever worked.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_leads_to_its_url() {
        for (typed, url) in [
            ("example.org", "ws://example.org:7464/"),
            (" 127.0.0.1:80 ", "ws://127.0.0.1:80/"),
            ("[::1]", "ws://[::1]:7464/"),
            ("ws://Example.org", "ws://Example.org/"),
            ("WS://example.org:1", "ws://example.org:1/"),
            ("ws://example.org:1?x=1", "ws://example.org:1/?x=1"),
            ("wss://[::1]:8/a", "wss://[::1]:8/a"),
            ("HTTPS://example.org/r/AB#top", "wss://example.org/r/AB"),
            ("https://example.org/play/#room=AB", "wss://example.org/play/r/AB"),
            ("https://pages.example/#room=https://example.org/r/AB", "wss://example.org/r/AB"),
            ("example.org:1/r/AB", "ws://example.org:1/r/AB"),
        ] {
            assert_eq!(Address::parse(typed).unwrap().to_string(), url);
        }
        for typed in ["", ":1", "a b", "example.org:port", "example.org:99999", "ftp://a", "ws://"]
        {
            assert!(Address::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_server_under_a_path_keeps_it() {
        let room =
            Address::parse("https://example.org/play/").unwrap().with_code(Some("abcd-o123"));
        assert_eq!(room.link(), "https://example.org/play/r/ABCD0123");
        assert_eq!(room.lobby().to_string(), "wss://example.org/play/rooms");
        assert_eq!(room.server(), "https://example.org/play");
    }
}
