//! A window of its own, with threads and files.

mod alarm;
mod display;
mod open;

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    clipboard::Clipboard,
    prelude::*,
    tasks::block_on,
    window::{WindowMode, WindowResizeConstraints},
};

pub use self::{
    alarm::{Alarm, wake},
    open::{browse_to_save, open_dialog},
};
use crate::{
    client::{
        Request, Screen, Step, WindowError, add_game, bevy_plugins,
        play::BoardView,
        screens::Navigate,
        settings::{SMALLEST_WINDOW, Settings},
        sharing::Share,
        theme::Art,
        thinking::Question,
        ui::{Toast, Widget, tile},
    },
    referee::Referee,
};

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// What the player has chosen to be called online.
pub fn own_name() -> Option<String> {
    Settings::load().name()
}

/// Opens the window, in a match or at the menu, and returns when it closes.
pub fn open(request: Option<Request>) -> Result<(), WindowError> {
    // A mistake in a file is told on the terminal, before any window appears.
    let install = request.map(|it| block_on(it.prepare())).transpose()?;

    // Bevy's own handler leaves its word for the next frame, which an idle window never draws.
    let _ = ctrlc::try_set_handler(|| {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        wake();
    });
    let settings = Settings::load();
    let window = Window {
        title: "Gridlock".into(),
        // Until it has been drawn, it would show whatever was in its memory.
        visible: false,
        mode: window_mode(settings.full_screen),
        resolution: settings.window.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: SMALLEST_WINDOW.x as f32,
            min_height: SMALLEST_WINDOW.y as f32,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    display::explain_failure(|| _ = app.add_plugins(bevy_plugins(window)))
        .map_err(WindowError::Unavailable)?;
    #[cfg(windows)]
    close_own_console();
    add_game(&mut app, settings, if install.is_some() { Screen::Match } else { Screen::Title });
    app.add_plugins((alarm::plugin, open::plugin)).add_systems(Update, copy_link.in_set(Step::Act));
    if let Some(install) = install {
        install(app.world_mut());
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == INTERRUPTED => Err(WindowError::Interrupted),
        AppExit::Error(_) => {
            Err(WindowError::Unavailable("the window stopped with an error".into()))
        }
    }
}

/// Windows gives a console to a program that is started by a double click. One that it shares, with
/// a shell, stays, and so commands print as on any other system.
#[cfg(windows)]
fn close_own_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
        safe fn FreeConsole() -> i32;
    }
    let mut processes = [0; 2];
    // SAFETY: it writes no more than it is told there is room for.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        FreeConsole();
    }
}

fn window_mode(is_full_screen: bool) -> WindowMode {
    if is_full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    }
}

pub fn can_fill_screen() -> bool {
    true
}

pub fn set_full_screen(window: &mut Window, is_full: bool) {
    window.mode = window_mode(is_full);
}

/// The one to use until the player names another. A window comes with none.
pub fn server() -> String {
    String::new()
}

/// Of the title screen.
pub fn last_tile() -> Widget {
    tile(Art::Door, "Quit", None, Navigate::Quit)
}

fn copy_link(
    mut intents: MessageReader<Share>,
    (mut clipboard, mut toast): (ResMut<Clipboard>, ResMut<Toast>),
) {
    for intent in intents.read() {
        let Share::Room(link) = intent else { continue };
        match clipboard.set_text(link) {
            Ok(()) => toast.tell("The link is copied. Send it to whoever should come."),
            Err(error) => toast.refuse(error),
        }
    }
}

/// Does `work` beside the frames.
pub fn spawn(work: impl AsyncFnOnce() + Send + 'static) {
    std::thread::spawn(|| block_on(work()));
}

/// For long work to call between its steps. On a thread, it is in nobody's way.
pub async fn make_way() {}

/// It thinks on the thread that waits for it.
pub fn think<R: BoardView, Q: Question<R>>(
    referee: &Referee<R>,
    question: Q,
) -> impl Future<Output = Q::Answer> + use<R, Q> {
    let game = referee.game().clone();
    async move { question.answer(&game) }
}

/// Where tests want to be told what is on screen: in the file that `GRIDLOCK_PROBE` names.
pub fn probe() -> Option<impl Fn(&str) + Send + Sync> {
    let path = std::path::PathBuf::from(std::env::var_os("GRIDLOCK_PROBE")?);
    let staged = path.with_added_extension("new");
    Some(move |report: &str| {
        let _ = std::fs::write(&staged, report).and_then(|()| std::fs::rename(&staged, &path));
    })
}
