//! The sound device. This is the only file that knows of `maudio`.

use std::sync::Once;

use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};

use super::RATE;

/// Left out are the null back end, which would mix for nobody, and JACK, which prints complaints.
const BACKENDS: [Backend; 6] = [
    Backend::Wasapi,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
];

/// The system's default output, which plays until it is dropped.
pub struct Device {
    _playing: maudio::device::Device<f32>,
}

impl Device {
    /// Starts calling `fill`, on another thread, for mono samples. `None` if there is no device.
    pub fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Self> {
        silence_alsa();
        // A device that fails later complains from the callback's thread.
        let first_call = Once::new();

        let context = ContextBuilder::new().preferred_backends(BACKENDS).build().ok()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(RATE as u32).ok()?)
            .with_callback(move |_, out| {
                first_call.call_once(silence_alsa);
                fill(out);
            })
            .ok()?;
        device.device_start().ok()?;
        Some(Self { _playing: device })
    }
}

#[cfg(not(target_os = "linux"))]
fn silence_alsa() {}

/// Stops ALSA printing errors from this thread: with no sound card, there is a screenful.
#[cfg(target_os = "linux")]
fn silence_alsa() {
    use std::ffi::{c_char, c_int, c_void};

    type Text = *const c_char;
    /// `snd_local_error_handler_t`. Its last argument is a `va_list`, passed as one pointer.
    type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);
    type SetHandler = unsafe extern "C" fn(Handler) -> Option<Handler>;
    const RTLD_LAZY: c_int = 1;

    unsafe extern "C" {
        fn dlopen(file: Text, flags: c_int) -> *mut c_void;
        fn dlsym(library: *mut c_void, name: Text) -> *mut c_void;
    }

    extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}

    // SAFETY: the names end in NUL, both results are checked for null, and `SetHandler` is the
    // signature in <alsa/error.h>. The library is never closed, so `maudio` gets this same copy.
    unsafe {
        let alsa = dlopen(c"libasound.so.2".as_ptr(), RTLD_LAZY);
        if alsa.is_null() {
            return;
        }
        let set_handler = dlsym(alsa, c"snd_lib_error_set_local".as_ptr());
        if !set_handler.is_null() {
            std::mem::transmute::<*mut c_void, SetHandler>(set_handler)(ignore);
        }
    }
}
