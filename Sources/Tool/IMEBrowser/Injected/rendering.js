/* global realFrame, wrapMethod */
/* exported Rendering */

/**
 * Keeps what depends on drawn frames in step with the virtual clock. Swift freezes the document's timeline, and
 * animations are moved from here.
 */
class Rendering {
  /** @param {PageDriver} driver */
  constructor(driver) {
    this.driver = driver;
    /**
     * Each with the time that it was last moved.
     * @type {Map<Animation, number>}
     */
    this.animations = new Map();
    /** @type {Cancel | undefined} */
    this.cancelStep = undefined;
    this.hasObservers = false;
    this.isStale = false;
  }

  /** @param {any} view */
  watch(view) {
    /** @param {Animation} animation */
    const adopt = animation => {
      this.animations.set(animation, this.driver.elapsed());
      this.driver.noteChange();
      return animation;
    };
    wrapMethod(view.Element.prototype, "animate", proceed => adopt(proceed()));
    for (const name of ["play", "reverse"]) {
      wrapMethod(view.Animation.prototype, name, (proceed, animation) => {
        adopt(animation);
        return proceed();
      });
    }
    for (const Observer of [view.IntersectionObserver, view.ResizeObserver]) {
      wrapMethod(Observer.prototype, "observe", proceed => {
        this.hasObservers = true;
        this.driver.noteChange();
        return proceed();
      });
    }
  }

  /** Takes up new animations, and lets observers of layout see what has changed. */
  async catchUp() {
    if (!this.isStale) return;
    this.isStale = false;
    for (const animation of this.driver.elements.roots.flatMap(root => root.getAnimations())) {
      if (!this.animations.has(animation)) this.animations.set(animation, this.driver.elapsed());
    }
    this.planStep();
    if (this.hasObservers) await realFrame();
  }

  planStep() {
    const now = this.driver.elapsed();
    let delay = Infinity;
    for (const [animation, moved] of this.animations) {
      const remaining = remainingTime(animation);
      if (Number.isFinite(remaining)) delay = Math.min(delay, Math.max(0, moved + Math.min(remaining, 16) - now));
      else this.animations.delete(animation);
    }
    this.cancelStep?.();
    if (delay < Infinity) this.cancelStep = this.driver.schedule(() => this.step(), delay);
  }

  step() {
    const now = this.driver.elapsed();
    let hasFinished = false;
    for (const [animation, moved] of this.animations) {
      const remaining = remainingTime(animation);
      if (remaining <= now - moved + 0.01) {
        animation.finish();
        hasFinished = true;
      } else if (Number.isFinite(remaining)) {
        animation.currentTime = Number(animation.currentTime) + (now - moved) * animation.playbackRate;
        this.animations.set(animation, now);
      }
    }
    // The events that tell of the end come with the next frame.
    if (hasFinished) this.driver.work.hold(realFrame(), "an animation");
    this.driver.hasChanged = true;
    this.planStep();
  }
}

/**
 * Infinite unless it is running towards an end.
 * @param {Animation} animation
 */
function remainingTime(animation) {
  const {playState, playbackRate, currentTime, effect} = animation;
  if (playState !== "running" || !playbackRate) return Infinity;
  const end = effect?.getComputedTiming().endTime ?? 0;
  if (typeof end !== "number") return Infinity;
  return (playbackRate > 0 ? end - Number(currentTime) : -Number(currentTime)) / playbackRate;
}
