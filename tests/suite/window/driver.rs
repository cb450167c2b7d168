//! Drives the real window, on an X server of its own, with real clicks and keys.

use serde_json::{Value, json};

use crate::common::{Folder, Output, Running, wait_until};

pub struct Window<'a> {
    // Dropped in this order: the game, and then its display.
    game: Running,
    _server: Running,
    display: String,
    folder: &'a Folder,
}

/// A server, and the name of its display.
pub fn x_server(folder: &Folder) -> (Running, String) {
    let mut xvfb = folder.program("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", "960x600x24", "-nolisten", "tcp", "-noreset"]);
    let server = Running::new(xvfb);
    let display =
        wait_until(|| server.err(), || Some(format!(":{}", server.out().strip_suffix('\n')?)));
    (server, display)
}

impl<'a> Window<'a> {
    pub fn open(folder: &'a Folder, args: &str) -> Self {
        Self::open_at_speed(folder, args, 50.0)
    }

    pub fn open_at_speed(folder: &'a Folder, args: &str, speed: f32) -> Self {
        // The log is open, since it tells in words what has happened.
        let settings =
            json!({ "window": [960, 600], "speed": speed, "reduced_motion": true, "log": true });
        folder.write("settings.json", settings.to_string());
        Self::open_as_set(folder, args)
    }

    /// With the settings that the folder has.
    pub fn open_as_set(folder: &'a Folder, args: &str) -> Self {
        let (server, display) = x_server(folder);
        let _ = std::fs::remove_file(folder.path("probe"));
        // A shell's background job would pass on that Ctrl-C is to be ignored.
        let mut command = folder.program("env");
        command
            .args(["--default-signal=INT", env!("CARGO_BIN_EXE_gridlock")])
            .args(args.split_whitespace());
        command.env("DISPLAY", &display).env("GRIDLOCK_PROBE", folder.path("probe"));
        for silenced in ["ALSA_CONFIG_PATH", "PULSE_SERVER"] {
            command.env(silenced, folder.path("absent"));
        }
        let window = Self { game: Running::new(command), _server: server, display, folder };
        window.wait("the first frames", |probe| {
            probe["settled"] == true || probe["frame"].as_u64() > Some(10)
        });
        window.xdotool("search --sync --name Gridlock windowfocus");
        window
    }

    pub fn probe(&self) -> Value {
        serde_json::from_str(&self.folder.read("probe")).unwrap_or_default()
    }

    #[track_caller]
    fn wait(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        wait_until(
            || format!("{what}; on screen: {}\n{}", self.text(), self.game.err()),
            || Some(self.probe()).filter(&wanted),
        )
    }

    /// All the text on screen, the board's included.
    pub fn text(&self) -> String {
        text_of(&self.probe())
    }

    #[track_caller]
    pub fn see(&self, text: &str) -> &Self {
        self.wait(text, |probe| text_of(probe).contains(text));
        self
    }

    #[track_caller]
    pub fn see_no(&self, text: &str) -> &Self {
        assert!(!self.text().contains(text), "`{text}` is in: {}", self.text());
        self
    }

    pub fn xdotool(&self, args: &str) {
        let status = self
            .folder
            .program("xdotool")
            .args(args.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(status.unwrap().success(), "xdotool {args}");
    }

    /// Gives so many clicks or keys, and waits until the window has taken them.
    #[track_caller]
    pub fn give(&self, inputs: u64, args: &str) -> &Self {
        let before = self.probe()["inputs"].as_u64().unwrap();
        self.xdotool(args);
        self.wait(args, |probe| probe["inputs"].as_u64() >= Some(before + inputs));
        self
    }

    #[track_caller]
    pub fn settle(&self) -> &Self {
        self.wait("it to settle", |probe| probe["settled"] == true);
        self
    }

    /// Presses each of the keys, which are separated by spaces.
    #[track_caller]
    pub fn keys(&self, keys: &str) -> &Self {
        keys.split(' ').fold(self, |window, key| window.give(1, &format!("key {key}")).settle())
    }

    pub fn type_text(&self, text: &str) -> &Self {
        self.give(text.len() as u64, &format!("type {text}")).settle()
    }

    /// Clicks the lowest text on screen that reads `label`.
    #[track_caller]
    pub fn press(&self, label: &str) -> &Self {
        self.give(1, &format!("{} click 1", self.onto(label))).settle()
    }

    /// The arguments that move the mouse onto that text.
    #[track_caller]
    pub fn onto(&self, label: &str) -> String {
        let find = |probe: &Value| {
            probe["texts"]
                .as_array()?
                .iter()
                .filter(|it| it["text"] == label)
                .max_by_key(|it| it["rect"][1].as_f64().map(|top| top as i32))
                .cloned()
        };
        let rect =
            find(&self.wait(label, |probe| probe["settled"] == true && find(probe).is_some()))
                .unwrap()["rect"]
                .clone();
        let middle = |axis: usize| {
            (rect[axis].as_f64().unwrap() + rect[axis + 2].as_f64().unwrap()) as i32 / 2
        };
        format!("mousemove {} {}", middle(0), middle(1))
    }

    /// The arguments that move the mouse onto a cell.
    pub fn over(&self, x: u16, y: u16) -> String {
        let [left, top, size] =
            serde_json::from_value::<[f64; 3]>(self.probe()["board"].clone()).unwrap();
        format!(
            "mousemove {} {}",
            (left + size * f64::from(x)) as i32,
            (top + size * f64::from(y)) as i32
        )
    }

    pub fn point(&self, x: u16, y: u16) -> &Self {
        self.xdotool(&self.over(x, y));
        self
    }

    #[track_caller]
    pub fn click(&self, x: u16, y: u16) -> &Self {
        self.give(1, &format!("{} click 1", self.over(x, y))).settle()
    }

    #[track_caller]
    pub fn right_click(&self, x: u16, y: u16) -> &Self {
        self.give(1, &format!("{} click 3", self.over(x, y))).settle()
    }

    /// Goes from a match with nothing selected to the title screen.
    #[track_caller]
    pub fn leave(&self) -> &Self {
        self.keys("Escape").press("Leave")
    }

    /// Ends the turn with the suggested orders, unless the match is over. Says whether it did.
    pub fn play_suggestion(&self) -> bool {
        let shows = |probe: &Value, any: &[&str]| any.iter().any(|it| text_of(probe).contains(it));
        let probe = self.wait("a turn or a result", |probe| {
            probe["settled"] == true
                && shows(probe, &["End turn", "Plan my orders", "Reveal", "Review"])
        });
        if shows(&probe, &["Review"]) {
            return false;
        }
        if shows(&probe, &["Reveal"]) {
            return self.keys("Return").play_suggestion();
        }
        if shows(&probe, &["Plan my orders"]) {
            self.keys("Return");
        }
        self.keys("s Return");
        true
    }

    /// Hosts a battle on a free port, and gives the address.
    pub fn host(&self, scenario: &str) -> String {
        self.press("Battles").press(scenario).host_this()
    }

    pub fn host_this(&self) -> String {
        self.press("Play online")
            .press("Host it here")
            .keys("End BackSpace BackSpace BackSpace BackSpace");
        let text = self.type_text("0").keys("Return").see(" to join at ").text();
        text.split("join at ").nth(1).unwrap().split(' ').next().unwrap().into()
    }

    /// Sends a signal, and waits for the game to end.
    #[track_caller]
    pub fn signal(self, name: &str) -> Output {
        self.folder.shell(&format!("kill -{name} {}", self.game.child.id())).ok();
        self.game.finish()
    }

    /// The names of the saved matches, oldest first.
    pub fn saves(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.folder.path("matches")).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| format!("matches/{}", entry.unwrap().file_name().display()))
            .filter(|it| it.ends_with(".jsonl"))
            .collect();
        names.sort();
        names
    }

    /// The turns of the newest saved match.
    pub fn turns(&self) -> Vec<Value> {
        self.folder.run(&format!("replay {} --json", self.saves().last().unwrap())).json()
    }
}

fn text_of(probe: &Value) -> String {
    let texts = probe["texts"].as_array().into_iter().flatten().map(|it| &it["text"]);
    texts
        .chain(probe["labels"].as_array().into_iter().flatten())
        .filter_map(Value::as_str)
        .collect::<Vec<_>>()
        .join(" | ")
}
