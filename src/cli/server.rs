//! `gridlock server`

use std::{io::Write as _, net::SocketAddr};

use super::{Console, Failure, args};
use crate::{
    files::printable,
    net::server::{Playable, Server, Settings},
};

pub fn server(
    args: args::Server,
    rulesets: Vec<Playable>,
    console: &mut Console<'_>,
) -> Result<(), Failure> {
    let args::Server { listen, behind_proxy, shard, web, limits } = args;
    let has_page = web.is_some();
    let settings = Settings { listen, is_behind_proxy: behind_proxy, shard, web, limits };
    let server = Server::open(settings, rulesets)?;
    let on_ready = |address: SocketAddr, folder: &std::path::Path| {
        let folder = printable(&folder.to_string_lossy());
        // Standard error has only the log. The rooms do not depend on anyone reading this.
        let _ = writeln!(console.out, "listening on {address}\nkeeping rooms in {folder}");
        if has_page && address.ip().is_unspecified() {
            let port = address.port();
            let _ = writeln!(
                console.out,
                "the game is at http://localhost:{port}/, and on the network"
            );
        } else if has_page {
            let _ = writeln!(console.out, "the game is at http://{address}/");
        }
        let _ = console.out.flush();
    };
    // Not the console's: a thread that may never get to write has to own its output.
    let write_line = |line| _ = writeln!(std::io::stderr(), "{line}");
    server.run(on_ready, write_line).map_err(|error| Failure::System(error.to_string()))
}
