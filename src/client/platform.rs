//! Finds out that no window can open, which Bevy would tell with a panic.

use std::panic::{self, AssertUnwindSafe};

pub fn check() -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_vendor = "apple")));
    if needs_server && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err("there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set".into());
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    match bevy::tasks::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())) {
        Ok(_) => Ok(()),
        Err(_) => {
            Err("there is no graphics adapter: install a Vulkan driver, such as Mesa's".into())
        }
    }
}

/// A display that is named but does not answer shows only when Bevy connects, and a process gets
/// just one try at that.
pub fn catch_no_display(connect: impl FnOnce()) -> Result<(), String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let connected = panic::catch_unwind(AssertUnwindSafe(connect));
    panic::set_hook(hook);
    connected.map_err(|cause| {
        let library = cause
            .downcast_ref::<String>()
            .and_then(|it| it.split_whitespace().find(|word| word.contains(".so")));
        match library {
            Some(library) => format!("the display cannot be opened without the library {library}"),
            None => "there is no display that answers".into(),
        }
    })
}
