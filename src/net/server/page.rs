//! The game for a browser, from the folder that `cargo xtask web` builds.

use std::path::Path;

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Redirect, Response},
};
use tower_http::services::ServeDir;

use crate::{files::Error, net::secret};

/// Its name changes with what is in it.
const LASTING_FOLDER: &str = "/game-";

pub struct Page(ServeDir);

impl Page {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        // All that is in it is given to anyone, so it must not be just any folder.
        if !["index.html", "server.txt"].iter().all(|file| folder.join(file).is_file()) {
            return Err(Error::new(format!("{} is not the game's web folder", folder.display()))
                .with_help("`cargo xtask web` builds one in dist/web"));
        }
        let files = ServeDir::new(folder).append_index_html_on_directories(false);
        Ok(Self(files.precompressed_br().precompressed_gzip()))
    }

    pub async fn serve(&self, mut request: Request) -> Response {
        if request.uri().path() == "/" {
            *request.uri_mut() = Uri::from_static("/index.html");
        }
        let path = request.uri().path().to_owned();
        let mut response = match path.as_str() {
            // The page's server is where the page is.
            "/server.txt" => ".".into_response(),
            _ => match self.0.clone().try_call(request).await {
                Ok(response) if response.status() != StatusCode::NOT_FOUND => {
                    response.map(Body::new)
                }
                _ => return super::routes::nothing(),
            },
        };
        let lasts = path.starts_with(LASTING_FOLDER);
        let caching = if lasts { "public, max-age=31536000, immutable" } else { "no-cache" };
        for (name, value) in [
            (header::CACHE_CONTROL, caching),
            (header::VARY, "accept-encoding, accept"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // A connection that has not been let in may send only so much.
            (header::CONNECTION, "close"),
        ] {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}

/// Whether a browser wants to show the address. A program gets the line of text.
pub fn is_wanted(headers: &HeaderMap) -> bool {
    let accepted = headers.get(header::ACCEPT).and_then(|it| it.to_str().ok());
    accepted.is_some_and(|it| it.contains("text/html")) && !headers.contains_key(header::UPGRADE)
}

/// From a room's link, which has that `path`, to the page. It is relative, since a proxy may have
/// the server under a path of its own.
pub fn lead_to_room(path: &str, room: &str) -> Response {
    let up = if path.ends_with('/') { "../../" } else { "../" };
    Redirect::to(&format!("{up}#room={}", secret::for_address(room))).into_response()
}
