// A mutex that one layer lends to another, which then need not know about threads.
#ifndef BASE_LOCK_H
#define BASE_LOCK_H

// A zeroed Lock does nothing, for what only one thread uses.
typedef struct {
  void *mutex;
  void (*acquire)(void *mutex);
  void (*release)(void *mutex);
} Lock;

static inline void lock_acquire(const Lock *lock) {
  if (lock->mutex)
    lock->acquire(lock->mutex);
}

static inline void lock_release(const Lock *lock) {
  if (lock->mutex)
    lock->release(lock->mutex);
}

#endif
