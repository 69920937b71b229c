//! A run as a person plays it: the fixed-step loop, pause and rewind, a campaign's progress, and
//! what the display shows. It has no toolkit, clock or file: its host says how much time has passed.

mod campaign;
mod effects;
mod hud;
mod packing;
mod run;
mod session;
mod stage;
mod swipe;

pub use campaign::Campaign;
pub use effects::{Burst, Countdown};
pub use hud::{Device, Hud, Summary, Urgency, cause_of};
pub use packing::UnpackError;
pub use run::Run;
pub use session::{Control, Role, Session};
pub use stage::Stage;
pub use swipe::Swipe;
