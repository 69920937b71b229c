pub mod district;
pub mod sim;
