//! Progress bars.

use indicatif::ProgressStyle;

/// The style for a template that fills its line, as one with a `wide_bar` does.
pub fn bar_style(template: &str) -> ProgressStyle {
    // With the cursor at the line's end, the terminal's `^C` would start a new line and strand the bar.
    // The library pads the line after the return, by one space, so the first column is left blank.
    ProgressStyle::with_template(&format!(" {template}\r")).expect("the template is valid")
}
