//! A canvas in a web page. The page's own part is in `web/`.

mod address;
mod alarm;
mod open;
mod share;
mod typing;
mod worker;

use std::{cell::Cell, time::Duration};

use bevy::{diagnostic::FrameCount, platform::time::Instant, prelude::*};
use wasm_bindgen::prelude::*;

pub use self::{
    alarm::{Alarm, wake},
    open::{browse_to_save, open_dialog},
    worker::think,
};
use crate::{
    browser::sleep,
    client::{
        Screen, Step, add_game, bevy_plugins,
        settings::Settings,
        theme::Art,
        ui::{Layout, Widget, tile},
    },
};

/// The frames that it takes to lay the first screen out, and to draw it.
const FIRST_FRAMES: u32 = 3;
/// How long work on the page's one thread goes on before it lets a frame through.
const SLICE: Duration = Duration::from_millis(50);

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// The address of the page's server, or nothing if it has none.
    pub fn server() -> String;
    fn prefersTouch() -> bool;
    fn prefersCalm() -> bool;
    /// An iPhone cannot.
    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;
    fn isFullScreen() -> bool;
    fn setFullScreen(is_full: bool);
    fn showNotices();
    fn reveal();
    fn fail(why: &str);
    fn isProbed() -> bool;
    fn tellProbe(report: &str);
}

/// Starts the game. A worker runs this too, and only waits for questions.
pub fn run_in_browser() {
    if web_sys::window().is_none() {
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        return;
    }
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    let mut settings = Settings::load();
    if settings == (Settings { server: server(), ..default() }) {
        settings.reduced_motion = prefersCalm();
    }
    let window = Window { canvas: Some("#game".into()), fit_canvas_to_parent: true, ..default() };
    let mut app = App::new();
    app.add_plugins(bevy_plugins(window).disable::<bevy::app::PanicHandlerPlugin>());
    add_game(&mut app, settings, Screen::Title);
    app.world_mut().resource_mut::<Layout>().is_touch = prefersTouch();
    app.add_plugins((alarm::plugin, address::plugin, open::plugin, share::plugin, typing::plugin));
    app.add_message::<ShowNotices>().add_systems(Update, follow_page.in_set(Step::Input));
    app.add_systems(Last, explain_exit);
    app.run();
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
struct ShowNotices;

fn follow_page(
    frames: Res<FrameCount>,
    mut asked: MessageReader<ShowNotices>,
    mut settings: ResMut<Settings>,
) {
    if frames.0 == FIRST_FRAMES {
        reveal();
    }
    if asked.read().count() > 0 {
        showNotices();
    }
    // The browser's own keys end it too.
    settings.full_screen = isFullScreen();
}

/// Bevy quits when it cannot draw any more.
fn explain_exit(mut exits: MessageReader<AppExit>) {
    if exits.read().next().is_some() {
        fail("The graphics have failed.");
    }
}

/// Of the whole page, which has more in it than the canvas.
pub fn set_full_screen(_: &mut Window, is_full: bool) {
    setFullScreen(is_full);
}

/// Of the title screen.
pub fn last_tile() -> Widget {
    tile(Art::Book, "Licences", None, ShowNotices)
}

/// Does `work` between the frames.
pub fn spawn(work: impl AsyncFnOnce() + 'static) {
    wasm_bindgen_futures::spawn_local(work());
}

/// For long work to call between its steps.
pub async fn make_way() {
    thread_local! {
        static RESUMED: Cell<Instant> = Cell::new(Instant::now());
    }
    if RESUMED.get().elapsed() > SLICE {
        sleep(Duration::ZERO).await;
        RESUMED.set(Instant::now());
    }
}

/// Where tests want to be told what is on screen.
pub fn probe() -> Option<fn(&str)> {
    isProbed().then_some(tellProbe)
}
