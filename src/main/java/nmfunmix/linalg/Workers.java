package nmfunmix.linalg;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import nmfunmix.Progress;

/**
 * Runs numbered tasks on several threads. Callers split work by the data alone and combine results
 * in task order, so that the output is the same for any number of threads.
 *
 * @param threads how many tasks may run at once
 * @param progress asked for cancellation before each task
 */
public record Workers(int threads, Progress progress) {
  /** One thread and no progress. */
  public static final Workers SERIAL = new Workers(1, Progress.NONE);

  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(() -> serve(task), "NMF Unmix worker");
            thread.setDaemon(true);
            return thread;
          });

  /** The same progress on the calling thread alone, for work inside a task. */
  public Workers serial() {
    return new Workers(1, progress);
  }

  /** Throws {@link CancellationException} if the user has cancelled. */
  public void checkCancelled() {
    if (progress.cancelled()) {
      throw new CancellationException("Cancelled.");
    }
  }

  /** Reports progress, and stops the job if the user has cancelled. */
  public void report(String stage, double fraction) {
    checkCancelled();
    progress.report(stage, fraction);
  }

  /** Runs tasks 0 to {@code count - 1}. */
  public void forEach(int count, IntConsumer task) {
    forEach(count, () -> task, IntConsumer::accept);
  }

  /** Runs tasks 0 to {@code count - 1}; each thread makes one workspace and reuses it. */
  public <S> void forEach(int count, Supplier<S> workspace, ObjIntConsumer<S> task) {
    AtomicInteger next = new AtomicInteger();
    Runnable loop =
        () -> {
          try {
            S own = workspace.get();
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              checkCancelled();
              task.accept(own, i);
            }
          } finally {
            next.set(count); // After a failure, the other threads take no more tasks.
          }
        };
    List<Future<?>> others = new ArrayList<>(threads);
    try {
      for (int t = 1; t < Math.min(threads, count); t++) {
        others.add(POOL.submit(loop));
      }
      loop.run();
    } finally {
      next.set(count);
      await(others);
    }
  }

  /** The results of tasks 0 to {@code count - 1}, in that order. */
  public <T> List<T> map(int count, IntFunction<T> task) {
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    forEach(count, i -> results.set(i, task.apply(i)));
    List<T> ordered = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      ordered.add(results.get(i));
    }
    return ordered;
  }

  /**
   * Waits for all, then throws the first fault. It allocates nothing first, as memory may be the
   * fault.
   */
  private static void await(List<Future<?>> running) {
    Throwable fault = null;
    for (int i = running.size() - 1; i >= 0; i--) {
      try {
        running.get(i).get();
      } catch (ExecutionException e) {
        fault = e.getCause();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException("Cancelled.");
      }
    }
    if (fault instanceof Error error) {
      throw error;
    }
    if (fault instanceof RuntimeException exception) {
      throw exception;
    }
  }

  private static void serve(Runnable poolLoop) {
    try {
      poolLoop.run();
    } catch (OutOfMemoryError e) {
      // Tasks report their own faults. This one struck between tasks, and the thread may just end.
    }
  }
}
