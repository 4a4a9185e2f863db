//! The native window around a [`Studio`].

use std::time::Duration;

use eframe::egui::{self, Ui, ViewportBuilder};

use super::app::Studio;
use super::driver::Project;
use super::errors::WindowError;
use super::{icons, theme};

struct StudioApp<'a> {
    studio: Studio,
    on_frame: &'a mut dyn FnMut(Duration),
}

/// Opens the window, and returns when it is closed. `on_frame` is told how long each frame took to make.
pub fn open(project: Project, on_frame: &mut dyn FnMut(Duration)) -> Result<(), WindowError> {
    let viewport = ViewportBuilder::default()
        .with_inner_size([1360.0, 820.0])
        .with_min_inner_size([1040.0, 560.0])
        .with_icon(icons::of_window());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| {
        theme::install(&creation.egui_ctx);
        Ok(Box::new(StudioApp { studio: Studio::new(project), on_frame }) as Box<dyn eframe::App>)
    };
    eframe::run_native("rbsc studio", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => WindowError::NoDisplay,
        other => WindowError::Refused(other),
    })
}

impl eframe::App for StudioApp<'_> {
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.studio.handle_events(context);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.studio.show(ui);
        if let Some(seconds) = frame.info().cpu_usage {
            (self.on_frame)(Duration::from_secs_f32(seconds));
        }
    }
}
