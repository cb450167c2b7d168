//! The dialogs that can open over any screen.

use bevy::prelude::*;

use super::{Navigate, history::Delete, setup::SetupIntent};
use crate::{
    client::{
        Request, Screen, Step,
        campaign::CampaignIntent,
        launch::Launching,
        platform::{self, IS_BROWSER},
        play::{PlayIntent, RoomIntent, Session},
        rooms::PageIntent,
        settings::{Change, INTERFACE_SIZES, SPEEDS, Settings},
        theme::{self, Typeface},
        ui::*,
    },
    net::Invitation,
    rules::Controller,
};

const KEYS: [(&str, &str); 10] = [
    ("Arrows, Space", "Move the cursor, and click its cell"),
    ("Wheel, + and -", "Zoom; drag with the right button to pan; F fits it all in"),
    ("Space", "Skip an animation; T changes its speed; R replays it"),
    ("L", "Open the log and the timeline"),
    (", and .", "Step back and forth; P plays and pauses"),
    ("Home, End", "Go to the start, or back to the present"),
    ("B", "Play on from the turn shown, with fresh dice"),
    ("J", "Online: open the seats and the chat"),
    ("Esc", "Cancel, and then open the menu"),
    ("F11", "Full screen"),
];

const TOUCHES: [(&str, &str); 5] = [
    (
        "Tap",
        "Select a unit, and then a cell to go to or an enemy to attack. Tap the unit again to let go",
    ),
    (
        "Hold",
        "See the odds of an attack, what a move would bring, or what a button does. Nothing is ordered",
    ),
    ("Hold, and slide", "Look at one cell after another"),
    ("Drag", "Move the board"),
    ("Pinch", "Zoom"),
];

#[derive(Message, Clone, Copy, Debug, PartialEq)]
enum Join {
    AsPlayer,
    ToWatch,
}

pub fn plugin(app: &mut App) {
    app.add_message::<Join>().add_systems(Update, join.in_set(Step::Act));
    app.add_systems(Update, compose.after(Step::Compose).before(Step::Present));
}

fn join(
    mut intents: MessageReader<Join>,
    mut commands: Commands,
    fields: Res<Fields>,
    mut settings: ResMut<Settings>,
) {
    for &intent in intents.read() {
        (settings.join_address, settings.join_player) =
            (fields.get(FieldId::Address).into(), fields.get(FieldId::Player).into());
        settings.take_online_fields(&fields);
        let invitation = Invitation {
            name: settings.name(),
            address: settings.join_address.clone(),
            player: (intent == Join::AsPlayer).then(|| settings.join_player.clone()),
            code: Some(fields.get(FieldId::Code).to_owned()).filter(|code| !code.is_empty()),
            ..default()
        };
        commands.insert_resource(Launching::new(Request::Join(invitation, None)));
    }
}

fn compose(
    dialogs: Res<Dialogs>,
    (launching, session): (Option<Res<Launching>>, Option<Res<Session>>),
    (settings, layout): (Res<Settings>, Res<Layout>),
    mut layers: ResMut<Layers>,
) {
    // A browser has keys of its own for these.
    if !IS_BROWSER {
        layers.shortcuts = vec![
            shortcut(Hotkey::F11, Change::FullScreen(!settings.full_screen)),
            shortcut(Hotkey::AltEnter, Change::FullScreen(!settings.full_screen)),
            shortcut(Hotkey::Ctrl('Q'), Navigate::Quit),
        ];
    }
    let is_connecting = launching.is_some();
    layers.dialog = Some(match dialogs.last() {
        // Their own screens have what it takes for these.
        None | Some(Dialog::Pause | Dialog::NewRoom | Dialog::Editor(_)) => return,
        Some(Dialog::Settings) => settings_dialog(&settings),
        Some(Dialog::Help) => help(session.as_deref(), *layout),
        Some(Dialog::Open) => platform::open_dialog(&settings),
        Some(Dialog::JoinHost) => join_host(&settings, is_connecting),
        Some(Dialog::Host) => host(is_connecting),
        Some(Dialog::StopHosting) => question(
            "Stop hosting?",
            "The match stops for everyone, and is kept with all its orders. Continue on the title \
             screen hosts it again. Guests find their own way back for two minutes, and after that \
             can join again.",
            "Keep hosting",
            button("Stop hosting", Navigate::Go(Screen::Title)),
        ),
        Some(Dialog::Resign { seat, player, ends_match }) => question(
            &format!("Resign as {player}?"),
            if *ends_match {
                "The match ends here, and you lose it."
            } else {
                "The others fight on, and a bot plays your seat. You can stay and watch."
            },
            "Keep playing",
            button("Resign", PlayIntent::Resign(*seat)),
        ),
        Some(Dialog::Delete { record, title }) => question(
            "Delete this match?",
            &format!("The save and the replay of {title} will be gone for good."),
            "Keep it",
            button("Delete", Delete(record.clone())),
        ),
        Some(Dialog::Forget(bookmark)) => question(
            "Forget this game?",
            "It leaves your list, and the others go on waiting for you. To end it for them, open it \
             and resign.",
            "Keep it",
            button("Forget", PageIntent::Forget(bookmark.clone())),
        ),
        Some(Dialog::StartAgain) => question(
            "Start the campaign again?",
            "You go back to the first battle with the first army, and keep your medals.",
            "Keep going",
            button("Start again", CampaignIntent::StartAgain),
        ),
        Some(Dialog::UnreadableProgress { message, file, path }) => question(
            "Your progress cannot be read",
            &format!(
                "{message}\n\nThe file has been left as it is. If you start afresh, it is kept in \
                 the same folder under another name."
            ),
            "Leave it",
            button("Start afresh", CampaignIntent::SetAside(file.clone(), path.clone())),
        ),
        Some(Dialog::Remove { player, name }) => question(
            &format!("Remove {name}?"),
            &format!("The seat of {player} becomes free, and its orders are dropped."),
            "Let them stay",
            button("Remove", RoomIntent::Reseat(player.clone(), Controller::Human)),
        ),
        Some(Dialog::Notice(words)) => {
            let body = [text(words), shortcut(Hotkey::Enter, Navigate::Close)];
            dialog("That did not work", 560.0, body, [close("Close").lit(true)])
        }
        Some(Dialog::Error(message)) => error(message),
    });
}

pub fn close(label: &str) -> Widget {
    button(label, Navigate::Close).key(Hotkey::Esc)
}

pub(super) fn labelled(label: &str, control: Widget) -> Widget {
    row([text(label).width(124.0), control.grow()])
}

pub(super) fn confirm(label: &str, intent: impl Into<Intent>, is_connecting: bool) -> Widget {
    if is_connecting {
        button("Connecting...", intent).enabled(false)
    } else {
        button(label, intent).primary()
    }
}

/// It does not take Enter, which a player presses without looking.
pub fn question(name: &str, words: &str, stay: &str, go: Widget) -> Widget {
    dialog(name, 520.0, [text(words)], [close(stay).lit(true), go.key('Y')])
}

fn settings_dialog(settings: &Settings) -> Widget {
    let volumes = [("Off", 0), ("25%", 25), ("50%", 50), ("75%", 75), ("100%", 100)];
    let speeds = SPEEDS.map(|speed| (format!("{speed}x"), speed));
    let switch = [("Off", false), ("On", true)];
    let body = [
        labelled("Volume", choices(volumes, &settings.volume, Change::Volume)),
        labelled("Speed", choices(speeds, &settings.speed, Change::Speed)),
        labelled(
            "Interface size",
            choices(INTERFACE_SIZES, &settings.interface_size, Change::InterfaceSize),
        ),
        labelled(
            "Reduced motion",
            choices(switch, &settings.reduced_motion, Change::ReducedMotion),
        ),
    ];
    let full_screen = choices(switch, &settings.full_screen, Change::FullScreen);
    let full_screen = platform::can_fill_screen().then(|| labelled("Full screen", full_screen));
    dialog("Settings", 480.0, body.into_iter().chain(full_screen), [close("Close").lit(true)])
}

fn join_host(settings: &Settings, is_connecting: bool) -> Widget {
    let body = [
        note(
            "For one match that a friend's window or \"gridlock serve\" hosts at an address of its own.",
        ),
        labelled("Address", field(FieldId::Address, &settings.join_address)),
        labelled("Player", field(FieldId::Player, &settings.join_player)),
        labelled("Code", field(FieldId::Code, "")),
        note(
            "The player is a seat of the host's scenario. A code is needed only if the host shows one.",
        ),
    ];
    let join = confirm("Join", Join::AsPlayer, is_connecting);
    dialog(
        "Join a host",
        560.0,
        [column(body).gap(8.0)],
        [close("Cancel"), button("Watch", Join::ToWatch), join],
    )
}

fn host(is_connecting: bool) -> Widget {
    let body = [
        labelled("Listen on", field(FieldId::Listen, "127.0.0.1:7464")),
        note(
            "127.0.0.1 is this machine only. Use 0.0.0.0 to let other machines join, with a code that \
             you will be shown.",
        ),
        note(
            "You take the first Person seat, and the others wait for guests. With fewer than two \
             Person seats, all seats do.",
        ),
    ];
    let buttons = [close("Cancel"), confirm("Host", SetupIntent::Host, is_connecting)];
    dialog("Host online", 520.0, body, buttons)
}

fn help(session: Option<&Session>, layout: Layout) -> Widget {
    let (rules, keys) = session.map_or(("", [].as_slice()), |session| session.help);
    let controls = if layout.is_touch {
        row([key_list("With a finger", &TOUCHES)])
    } else {
        row([key_list("Giving orders", keys), key_list("Looking around", &KEYS)])
            .stretched()
            .gap(20.0)
    };
    dialog("How to play", 1000.0, [text(rules), controls], [close("Close").lit(true)])
}

/// Each of the `keys` with its effect.
pub fn key_list(name: &str, keys: &[(&str, &str)]) -> Widget {
    let lines = keys
        .iter()
        .map(|&(key, effect)| row([text(key).size(13.0).bold().width(116.0), note(effect).grow()]));
    column([heading(name)]).with(lines).gap(4.0).grow()
}

fn error(message: &str) -> Widget {
    const MOST_LINES: usize = 400;
    // A line of the file and the marks under it stay together only if neither wraps.
    let is_excerpt = |line: &str| {
        line.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit()).starts_with('|')
    };
    let lines = message.lines().take(MOST_LINES).map(|line| {
        let colour = if line.starts_with("error") { theme::DANGER } else { theme::TEXT };
        let words = text(if line.is_empty() { " " } else { line }).size(13.0).colour(colour);
        let words = words.typeface(Typeface::Mono);
        if is_excerpt(line) { row([words.one_line()]) } else { words }
    });
    let body = scroll("error", lines).gap(0.0).fill(theme::INK).rounded(6.0).pad(10.0, 8.0);
    let body = body.style(|node| (node.overflow, node.flex_basis) = (Overflow::scroll(), auto()));
    let width = if message.lines().any(is_excerpt) { 1060.0 } else { 720.0 };
    dialog("That did not work", width, [body], [close("Close").lit(true)])
}
