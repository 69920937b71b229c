//! An empty eframe window: the baseline that `benches/beside_tiled.sh` measures the editor against.

fn main() -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_inner_size([1366.0, 768.0]);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    eframe::run_ui_native("Bare", options, |ui, _| _ = ui.label("Bare"))
}
