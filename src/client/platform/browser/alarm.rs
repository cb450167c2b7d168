//! Wakes a page that sleeps.

use std::{cell::OnceCell, time::Duration};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    fn onWake(wake: JsValue);
    fn setAlarm(milliseconds: f64);
}

thread_local! {
    static EVENT_LOOP: OnceCell<EventLoopProxy<WinitUserEvent>> = const { OnceCell::new() };
}

pub fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let _ = EVENT_LOOP.with(|event_loop| event_loop.set(proxy));
    onWake(Closure::<dyn Fn()>::new(wake).into_js_value());
}

/// Asks for a frame.
pub fn wake() {
    let _ = EVENT_LOOP.with(|it| it.get().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp)));
}

/// Wakes the page after the delay that it was last set to.
#[derive(Resource, Default)]
pub struct Alarm;

impl Alarm {
    pub fn set(&mut self, delay: Duration) {
        setAlarm(delay.as_secs_f64() * 1e3);
    }
}
