use std::sync::{Mutex, MutexGuard, PoisonError};

/// None of our locks guards a rule that a panic could leave broken.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
