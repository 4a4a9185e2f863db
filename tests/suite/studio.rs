//! The command `rbsc studio`. The window has its tests beside it.

// Other systems always have a display.
#![cfg(target_os = "linux")]

use crate::support::{finish, rbsc};

#[test]
fn without_a_display_it_points_to_the_pictures() {
    let mut command = rbsc();
    let finished = finish(
        command
            .arg("studio")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET"),
    );
    assert_eq!(finished.status, Some(1));
    for words in ["no display", "--png", "--gif", "--watch"] {
        assert!(finished.stderr.contains(words), "{}", finished.stderr);
    }
}
