//! What every layer needs of a browser.

use std::time::Duration;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(handler: &js_sys::Function, milliseconds: f64);
}

/// The page draws and takes input meanwhile, however short the time.
pub async fn sleep(time: Duration) {
    let timer = Promise::new(&mut |resolve, _| set_timeout(&resolve, time.as_secs_f64() * 1e3));
    let _ = JsFuture::from(timer).await;
}
