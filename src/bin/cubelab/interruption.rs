//! Turns Ctrl-C and SIGTERM into a request to finish early.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Default)]
pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// From now on, the first signal is only noted. A second one still ends the process.
    pub fn listen(&self) {
        for signal in [SIGINT, SIGTERM] {
            // Without its handlers a signal just ends the process, so a failure needs no report.
            let _ = flag::register_conditional_default(signal, self.0.clone())
                .and_then(|_| flag::register(signal, self.0.clone()));
        }
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
