//! A run as a person plays it: the fixed-step loop, pause and rewind, a campaign's progress, and
//! what the display shows. It has no toolkit, clock or file: its host says how much time has passed.

mod campaign;
mod effects;
mod hud;
mod session;

pub use campaign::Campaign;
pub use effects::{Burst, Countdown};
pub use hud::{Hud, Summary, Urgency};
pub use session::{Control, Role, Session};
