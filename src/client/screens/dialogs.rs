//! The dialogs that can open over any screen.

use bevy::prelude::*;

use crate::{
    client::{
        Request, Screen, Step, launch::Launching, play::Session, settings::Settings, theme, ui::*,
    },
    files::{folders, printable},
    net::Invitation,
};

const KEYS: [(&str, &str); 9] = [
    ("Arrows, Space", "Move the cursor, and click its cell"),
    ("Wheel, + and -", "Zoom; drag with the right button to pan"),
    ("F", "Fit the whole board in view"),
    ("Space", "Skip an animation; T changes its speed"),
    (", and .", "Step back and forth; P plays and pauses"),
    ("Home, End", "Go to the start, or back to the present"),
    ("B", "Play on from the turn shown, with fresh dice"),
    ("R", "Resign"),
    ("Esc", "Leave. The match is saved with every order"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, join.in_set(Step::Act))
        .add_systems(Update, compose.after(Step::Compose).before(Step::Present));
}

fn join(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    fields: Res<Fields>,
    mut settings: ResMut<Settings>,
) {
    for intent in intents.read() {
        let Intent::Join { watch } = *intent else { continue };
        (settings.join_address, settings.join_player) =
            (fields.get(FieldId::Address).into(), fields.get(FieldId::Player).into());
        let invitation = Invitation {
            address: settings.join_address.clone(),
            player: (!watch).then(|| settings.join_player.clone()),
            code: Some(fields.get(FieldId::Code).to_owned()).filter(|code| !code.is_empty()),
            ..default()
        };
        commands.insert_resource(Launching::new(Request::Join(invitation, None)));
    }
}

fn compose(
    open: Option<Res<Dialog>>,
    launching: Option<Res<Launching>>,
    session: Option<Res<Session>>,
    settings: Res<Settings>,
    mut layers: ResMut<Layers>,
) {
    let Some(open) = open else { return };
    let cancel = button("Cancel", Intent::CloseDialog).key(Hotkey::Esc);
    let stay = |label| button(label, Intent::CloseDialog).key(Hotkey::Esc).lit(true);
    let close = stay("Close");
    let labelled = |label, id, initial| row([text(label).width(80.0), field(id, initial).grow()]);
    let confirm = |label, intent: Intent| match launching {
        Some(_) => button("Connecting...", intent).enabled(false),
        None => button(label, intent).primary(),
    };
    layers.dialog = Some(match &*open {
        Dialog::Open => {
            let folder = folders::data("scenarios")
                .map(|it| printable(&it.to_string_lossy()))
                .unwrap_or_default();
            let help = note(format!(
                "A scenario, or a record to watch. You can also drop a file on the window. Scenarios in {folder} show in the menu."
            ));
            dialog(
                "Open a file",
                620.0,
                [labelled("Path", FieldId::Path, ""), help],
                [cancel, button("Open", Intent::ChooseTyped).primary()],
            )
        }
        Dialog::Join => {
            let body = [
                labelled("Address", FieldId::Address, &settings.join_address),
                labelled("Player", FieldId::Player, &settings.join_player),
                labelled("Code", FieldId::Code, ""),
                note(
                    "The player is a seat of the host's scenario. A code is needed only if the host shows one.",
                ),
            ];
            dialog(
                "Join online",
                520.0,
                body,
                [
                    cancel,
                    button("Watch", Intent::Join { watch: true }),
                    confirm("Join", Intent::Join { watch: false }),
                ],
            )
        }
        Dialog::Host => {
            let body = [
                labelled("Listen on", FieldId::Listen, "127.0.0.1:7464"),
                note(
                    "127.0.0.1 is this machine only. Use 0.0.0.0 to let other machines join, with a code that you will be shown.",
                ),
                note(
                    "You take the first Person seat, and the others wait for guests. With fewer than two Person seats, all seats do.",
                ),
            ];
            dialog("Host online", 520.0, body, [cancel, confirm("Host", SetupIntent::Host.into())])
        }
        // Neither of these two takes Enter, which a player presses without looking.
        Dialog::StopHosting => dialog(
            "Stop hosting?",
            520.0,
            [
                text("The match stops for everyone, and is kept with all its orders."),
                note(
                    "Continue in the menu hosts it again. Guests find their own way back for two minutes, and after that can join again.",
                ),
            ],
            [stay("Keep hosting"), button("Stop hosting", Intent::Go(Screen::Menu)).key('Y')],
        ),
        Dialog::Resign { seat, player, ends_match } => dialog(
            format!("Resign as {player}?"),
            480.0,
            [text(if *ends_match {
                "The match ends here, and you lose it."
            } else {
                "The others fight on, and a bot plays your seat. You can stay and watch."
            })],
            [stay("Keep playing"), button("Resign", PlayIntent::Resign(*seat)).key('Y')],
        ),
        Dialog::Error(message) => {
            dialog("That did not work", 940.0, [error_text(message)], [close])
        }
        Dialog::Help => {
            let (rules, keys) = session.map_or(("", [].as_slice()), |session| session.help);
            let list = |name, keys: &[(&str, &str)]| {
                let lines = keys.iter().map(|&(key, effect)| {
                    row([text(key).size(13.0).bold().width(128.0), note(effect).grow()])
                });
                column([heading(name)]).with(lines).grow()
            };
            let keys = row([list("Giving orders", keys), list("Looking around", &KEYS)])
                .stretched()
                .gap(20.0);
            dialog("How to play", 1000.0, [text(rules), keys], [close])
        }
    });
}

/// In a fixed-width font, so that the marks stand under the mistake.
fn error_text(message: &str) -> Widget {
    let lines = message.lines().take(400).map(|line| {
        let colour = if line.starts_with("error") { theme::DANGER } else { theme::TEXT };
        text(if line.is_empty() { " " } else { line })
            .size(13.0)
            .colour(colour)
            .typeface(theme::Typeface::Mono)
    });
    let height = (message.lines().map(|line| 1 + line.len() / 108).sum::<usize>() as f32 * 16.5
        + 20.0)
        .min(440.0);
    column([scroll("error", lines).gap(0.0)])
        .fill(theme::BACKGROUND)
        .rounded(6.0)
        .pad(10.0, 8.0)
        .height(height)
}
