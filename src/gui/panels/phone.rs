//! Getting the district onto a phone: by a code in the room, or by a link from far away.

use egui::{Color32, Id, Mesh, Rect, Sense, TextEdit, Ui, Vec2, vec2};
use qrcode::QrCode;

use crate::editor::{Editor, FileCommand, PhoneCommand, Purpose, Room};
use crate::gui::action::Outbox;
use crate::gui::{buttons, icons, theme, widgets};

/// The most points along the code's side.
const CODE_SIDE: f32 = 168.0;
/// The light squares that a reader needs around a code.
const QUIET_ZONE: usize = 4;

/// Shows the phone's part of the Playtest tab.
pub fn show(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    widgets::section(ui, "On a phone");
    buttons::switch(ui, editor, PhoneCommand::PlayOnPhone, out);
    if let Some(room) = editor.room() {
        ui.horizontal_top(|ui| {
            qr_code(ui, room.qr_code());
            ui.vertical(|ui| invitation(ui, room));
        });
        address_choice(ui, room, out);
    } else {
        far_away(ui, editor, out);
    }
}

fn invitation(ui: &mut Ui, room: &Room) {
    if room.address().is_loopback() {
        ui.colored_label(
            theme::WARNING,
            "No phone can reach this address. It is for a browser on this computer.",
        );
    } else {
        widgets::hint(
            ui,
            "Scan this with a phone on the same network. It follows your edits.",
        );
    }
    if widgets::labelled(ui, icons::COPY, "Copy address") {
        ui.ctx().copy_text(room.link().to_owned());
    }
}

fn address_choice(ui: &mut Ui, room: &Room, out: &mut Outbox) {
    let name = |address| {
        let interface = room.interfaces().iter().find(|it| it.address == address);
        format!("{address} ({})", interface.map_or("", |it| &it.name))
    };
    let choose = |address: &mut _| {
        let addresses = room.interfaces().iter().map(|it| it.address);
        widgets::row(ui, "Network", |ui| {
            widgets::choice(ui, "Network", 200.0, address, addresses, name)
        });
    };
    if let Some(address) = widgets::edited(&room.address(), choose) {
        out.send(PhoneCommand::ListenOn(address));
    }
}

fn far_away(ui: &mut Ui, editor: &Editor, out: &mut Outbox) {
    ui.horizontal_wrapped(|ui| {
        buttons::labelled(ui, editor, FileCommand::Ask(Purpose::SavePage), out);
        buttons::labelled(ui, editor, PhoneCommand::CopyLink, out);
    });
    // Each change is saved with the project, so it is sent only once it is whole.
    let id = Id::unique("page address");
    let saved = &editor.workspace().project().profile.page;
    let mut address = ui
        .data_mut(|data| data.remove_temp(id))
        .unwrap_or_else(|| saved.clone());
    let field = TextEdit::singleline(&mut address)
        .hint_text("Where that page is: https://…")
        .desired_width(f32::INFINITY);
    let response = ui.add(field).accessible_name("The page's address");
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, address));
    } else if address != *saved {
        out.send(PhoneCommand::SetPageAddress(address));
    }
}

/// Draws a code with a whole number of pixels to each square.
fn qr_code(ui: &mut Ui, code: &QrCode) {
    let scale = ui.pixels_per_point();
    let squares = (code.width() + 2 * QUIET_ZONE) as f32;
    let square = (CODE_SIDE * scale / squares).floor() / scale;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(square * squares), Sense::hover());
    response.accessible_name("QR code");
    let corner = (rect.min * scale).round() / scale;
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(Rect::from_min_size(corner, rect.size()), Color32::WHITE);
    for (index, colour) in code.to_colors().into_iter().enumerate() {
        if colour == qrcode::Color::Dark {
            let [x, y] =
                [index % code.width(), index / code.width()].map(|it| (it + QUIET_ZONE) as f32);
            let dark = Rect::from_min_size(corner + vec2(x, y) * square, Vec2::splat(square));
            mesh.add_colored_rect(dark, Color32::BLACK);
        }
    }
    ui.painter().add(mesh);
}
