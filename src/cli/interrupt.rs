//! Ctrl-C. It ends the program at once, except during a change, which is rolled back first.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// As shells report a program that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

static CHANGES_UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn defer() {
    static HANDLER: Once = Once::new();
    CHANGES_UNDER_WAY.fetch_add(1, Ordering::SeqCst);
    // Without the handler Ctrl-C is a kill, from which the next command recovers.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_interrupt)));
}

pub fn allow() {
    CHANGES_UNDER_WAY.fetch_sub(1, Ordering::SeqCst);
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::SeqCst)
}

fn on_interrupt() {
    IS_REQUESTED.store(true, Ordering::SeqCst);
    if CHANGES_UNDER_WAY.load(Ordering::SeqCst) == 0 {
        std::process::exit(INTERRUPTED.into());
    }
}
