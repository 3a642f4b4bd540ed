//! How WebKitGTK draws and runs the page.

use std::env;
use std::path::Path;

use gtk::prelude::GtkSettingsExt;

/// Call it before any other thread starts.
pub fn configure() {
    // At a hundredth of this, the default, code that only drew the first screen is optimized too, which costs 7 MiB.
    set_unless_set("JSC_thresholdForOptimizeAfterWarmUp", "100000");
    // Explicit sync leaves the window blank on NVIDIA's driver under Wayland.
    if env::var_os("WAYLAND_DISPLAY").is_some() {
        set_unless_set("__NV_DISABLE_EXPLICIT_SYNC", "1");
    }
    // With no graphics card, emulated OpenGL would redraw the whole window for the smallest change.
    if !Path::new("/dev/dri").exists() {
        set_unless_set("WEBKIT_DISABLE_DMABUF_RENDERER", "1");
        // GTK would still load the emulator, to try it, before the page's process could start.
        set_unless_set("GDK_GL", "disable");
    }
}

/// GTK's own caret stops blinking after ten seconds. WebKit's never does, and so would keep an idle app awake.
pub fn steady_the_caret() {
    if let Some(settings) = gtk::Settings::default() {
        // With blinking switched off, WebKitGTK 2.50 wakes for every frame. A blink of weeks does not.
        settings.set_gtk_cursor_blink(true);
        settings.set_gtk_cursor_blink_time(i32::MAX);
    }
}

fn set_unless_set(variable: &str, value: &str) {
    if env::var_os(variable).is_none() {
        // SAFETY: no other thread has started yet.
        unsafe { env::set_var(variable, value) };
    }
}
