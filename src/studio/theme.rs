//! The window's colours, spacing and fonts.

use std::sync::{Arc, LazyLock};

use eframe::egui::{
    self, Color32, CornerRadius, FallbackRequest, FontData, FontId, FontInsert, Frame, Margin, RichText,
    Stroke, TextStyle, Theme, vec2,
};
use fontdb::{Database, Family, Query};

pub const PANEL: Color32 = Color32::from_rgb(30, 34, 44);
pub const INSET_BACKGROUND: Color32 = Color32::from_rgb(21, 24, 32);
const POPUP: Color32 = Color32::from_rgb(38, 43, 56);
const RULE: Color32 = Color32::from_rgb(52, 59, 75);
pub const TEXT: Color32 = Color32::from_rgb(226, 231, 240);
pub const WEAK: Color32 = Color32::from_rgb(146, 156, 175);
pub const ACCENT: Color32 = Color32::from_rgb(255, 146, 74);
pub const GOOD: Color32 = Color32::from_rgb(96, 208, 140);
pub const WARNING: Color32 = Color32::from_rgb(242, 201, 96);
pub const ERROR: Color32 = Color32::from_rgb(255, 112, 112);
/// What lies behind the world, and text on that.
pub const SKY: Color32 = Color32::from_rgb(212, 228, 243);
pub const INK: Color32 = Color32::from_rgb(44, 58, 80);

/// The Japanese fonts of Linux, Windows and macOS, best first.
const JAPANESE_FONTS: [&str; 14] = [
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Source Han Sans JP",
    "Source Han Sans",
    "Yu Gothic UI",
    "Yu Gothic",
    "Meiryo",
    "MS Gothic",
    "Hiragino Sans",
    "Hiragino Kaku Gothic ProN",
    "IPAexGothic",
    "IPAGothic",
    "TakaoGothic",
    "VL Gothic",
];

/// Looked for when the first character turns up that the built-in fonts lack.
static JAPANESE_FONT: LazyLock<Option<FontData>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let face = fonts.query(&Query { families: &JAPANESE_FONTS.map(Family::Name), ..Query::default() })?;
    fonts.with_face_data(face, |bytes, index| FontData::from_blob(Arc::new(bytes.to_vec()), index))
});

/// Gives a context the studio's look, and the system's Japanese font.
pub fn install(context: &egui::Context) {
    context.add_font_provider(Arc::new(|_: &FallbackRequest<'_>| {
        Some(FontInsert::new("japanese", JAPANESE_FONT.clone()?, Vec::new()))
    }));
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.menu_margin = Margin::same(8);
        style.interaction.selectable_labels = false;
        set_colors(&mut style.visuals);
    });
}

fn set_colors(visuals: &mut egui::Visuals) {
    visuals.panel_fill = PANEL;
    visuals.window_fill = POPUP;
    visuals.extreme_bg_color = INSET_BACKGROUND;
    visuals.weak_text_color = Some(WEAK);
    visuals.warn_fg_color = WARNING;
    visuals.error_fg_color = ERROR;
    visuals.window_stroke = Stroke::new(1.0, RULE);
    visuals.selection.bg_fill = Color32::from_rgb(54, 94, 158);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(240, 246, 255));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RULE);
    let raised = Color32::from_rgb(66, 75, 95);
    for (widget, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RULE),
        (&mut widgets.hovered, raised),
        (&mut widgets.active, raised),
        (&mut widgets.open, raised),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = TEXT;
        widget.corner_radius = CornerRadius::same(6);
    }
}

pub fn panel_frame() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 9))
}

/// The button that a user most likely wants.
pub fn main_button(text: &str, fill: Color32) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).color(Color32::BLACK)).fill(fill)
}

/// A word such as `red_cone` as a label: "Red cone".
pub fn capitalised(word: &str) -> String {
    let mut label = word.replace('_', " ");
    label.get_mut(..1).map(str::make_ascii_uppercase);
    label
}
