//! Finds out why no window can open, which Bevy tells only with a panic.

use crate::panics;

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "install a Vulkan driver, such as Mesa's"
} else {
    "update the system, or its graphics driver"
};

/// Runs `connect`, which adds Bevy's plugins, and explains its failure. Asking beforehand will not
/// do: a process gets one try at the display, and an X server without clients restarts when a
/// probe hangs up.
pub fn explain_failure(connect: impl FnOnce()) -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_vendor = "apple")));
    if needs_server && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    }
    panics::catch(connect).map_err(|cause| {
        let message = cause.downcast_ref::<String>().map_or("", String::as_str);
        match message.split_whitespace().find(|word| word.contains(".so")) {
            Some(library) => format!("the display cannot be opened without the library {library}"),
            None if has_adapter() => "there is no display that answers".into(),
            None => format!("there is no graphics adapter: {DRIVER_ADVICE}"),
        }
    })
}

fn has_adapter() -> bool {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    bevy::tasks::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())).is_ok()
}
