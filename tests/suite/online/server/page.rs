//! The game for a browser, as the server hands it out.

use serde_json::json;

use super::{Server, http};
use crate::common::{Folder, assert_contains};

const BROWSER: &str = "Accept: text/html,*/*\r\nAccept-Encoding: gzip, br\r\n";

fn server_with_page() -> Server {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("web/game-1")).unwrap();
    for (name, text) in [
        ("secret.txt", "not for guests"),
        ("web/index.html", "the page"),
        ("web/server.txt", ""),
        ("web/game-1/game.wasm", "the game"),
        ("web/game-1/game.wasm.br", "the game, packed"),
    ] {
        folder.write(name, text);
    }
    Server::start_in(folder, "127.0.0.1:0", "--web web")
}

fn get(server: &Server, path: &str, headers: &str) -> String {
    http(&server.address, &format!("GET {path} HTTP/1.0\r\n{headers}"))
}

#[test]
fn the_game_comes_compressed_and_is_kept_but_the_page_is_asked_for_each_time() {
    let server = server_with_page();
    assert_contains(&get(&server, "/", BROWSER), &["text/html", "no-cache", "the page"]);
    assert_contains(
        &get(&server, "/game-1/game.wasm", BROWSER),
        &["application/wasm", "content-encoding: br", "immutable", "the game, packed"],
    );
    assert!(get(&server, "/game-1/game.wasm", "").ends_with("the game"));
    assert!(get(&server, "/server.txt", BROWSER).ends_with("\r\n\r\n."));
}

#[test]
fn nothing_outside_the_folder_is_served_and_no_miss_is_kept() {
    let server = server_with_page();
    for path in ["/../secret.txt", "/%2e%2e/secret.txt", "/game-1", "/game-1/", "/game-2/game.wasm"]
    {
        let reply = get(&server, path, BROWSER);
        assert!(reply.contains(" 404 ") && !reply.contains("immutable"), "{path}: {reply}");
    }
}

#[test]
fn a_rooms_link_leads_a_browser_to_the_page_and_works_as_before_for_programs() {
    let server = server_with_page();
    for (path, location) in [
        ("/r/AB12", "../#room=AB12"),
        ("/r/ab-12/", "../../#room=AB12"),
        ("/r/A%0d%0aB:%20%3C2", "../#room=AB2"),
    ] {
        assert_contains(&get(&server, path, BROWSER), &[&format!("location: {location}\r\n")]);
    }
    assert_contains(&get(&server, "/r/AB12", ""), &["This is an invitation"]);
    assert_contains(&get(&server, "/", ""), &["This is a Gridlock server"]);
    let room = server.create(json!({ "scenario": "skirmish" }));
    assert_eq!(server.sit(&room, "Red").heard[0]["you"], "Red");
}

#[test]
fn a_folder_that_is_not_the_games_is_refused() {
    let output = Folder::new().run("server --listen 127.0.0.1:0 --web .");
    assert_contains(&output.err, &[". is not the game's web folder", "cargo xtask web"]);
}
