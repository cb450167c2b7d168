//! The manual's set-ups, with the real Caddy and nginx in front of two servers.

use std::net::{TcpListener, TcpStream};

use super::Server;
use crate::{
    common::{Folder, Running, assert_contains, wait_until},
    manual::{blocks, page},
};

const CERTIFICATE: &str = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem \
    -out cert.pem -subj /CN=test -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE";

/// Plays through each set-up in that `language`, which `start` runs on a port.
fn play_through(language: &str, start: impl Fn(&Folder, String, u16) -> Running) {
    let manual = page("docs/server.md");
    let [one, several] = blocks(&manual, language).try_into().unwrap();
    for (set_up, rooms_each) in [(one, [4, 0]), (several, [2, 2])] {
        let servers = ["A", "B"].map(|it| Server::start(&format!("--behind-proxy --shard {it}")));
        let set_up = set_up
            .replace("127.0.0.1:7464", &servers[0].address)
            .replace("127.0.0.1:7465", &servers[1].address);
        let folder = Folder::new();
        folder.shell(CERTIFICATE).ok();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let proxy = start(&folder, set_up, port);
        wait_until(|| proxy.err(), || TcpStream::connect(("127.0.0.1", port)).ok());
        let run = |args: String| {
            let mut command = folder.command(&args);
            command.env("SSL_CERT_FILE", "cert.pem");
            Running::new(command)
        };
        let address = format!("https://localhost:{port}");
        for _ in 0..4 {
            let made = run(format!("room joust.ron --server {address}")).finish();
            let code = made.err.lines().next().unwrap_or_default().replace("code: ", "");
            let red = run(format!("join {} --as Red --bot greedy", made.ok()));
            run(format!("join {address} --code {code} --as Blue --bot greedy")).finish().ok();
            red.finish().ok();
        }
        assert_eq!(servers.each_ref().map(|it| it.health()["rooms"].clone()), rooms_each);
        assert_contains(&servers[0].logged("created")[0].to_string(), &["127.0.0.1"]);
    }
}

#[test]
#[ignore = "needs Caddy and OpenSSL"]
fn the_manuals_caddy_set_ups_work() {
    play_through("caddy", |folder, set_up, port| {
        let site = format!("localhost:{port} {{\nbind 127.0.0.1\ntls cert.pem key.pem");
        let set_up = set_up.replace("game.example.org {", &site);
        folder.write(
            "Caddyfile",
            format!("{{\nadmin off\nauto_https disable_redirects\n}}\n{set_up}"),
        );
        let mut caddy = folder.program("caddy");
        caddy
            .arg("run")
            .env("XDG_DATA_HOME", folder.path(""))
            .env("XDG_CONFIG_HOME", folder.path(""));
        Running::new(caddy)
    });
}

#[test]
#[ignore = "needs nginx and OpenSSL"]
fn the_manuals_nginx_set_ups_work() {
    play_through("nginx", |folder, set_up, port| {
        let set_up = set_up
            .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
            .replace("/etc/ssl/game/", "");
        let kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let paths = kinds.map(|it| format!("{it}_temp_path {it};")).concat();
        let main = "daemon off; master_process off; pid pid; events {}";
        folder.write("nginx.conf", format!("{main} http {{ access_log off; {paths} {set_up} }}"));
        let mut nginx = folder.program("/usr/sbin/nginx");
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path(""));
        Running::new(nginx)
    });
}
