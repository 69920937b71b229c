//! One test program, so that the library is linked once.

mod checker;
mod oracle;
mod random;
mod support;
