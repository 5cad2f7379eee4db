// Runs in the page before anything else. Times are in milliseconds.
(() => {
  const watch = (window.stopwatch = {});

  new MutationObserver(() => {
    if (!("ready" in document.documentElement.dataset)) return;
    watch.ready ??= performance.now();
    watch.phases ??= [watch.booted, watch.connected - watch.booted, watch.spent];
  }).observe(document, { attributeFilter: ["data-ready"], subtree: true });

  for (const name of ["instantiate", "instantiateStreaming"]) {
    const original = WebAssembly[name];
    WebAssembly[name] = async (...values) => {
      const made = await original(...values);
      const exported = Object.values((made.instance ?? made).exports);
      watch.memory ??= exported.find((item) => item instanceof WebAssembly.Memory);
      return made;
    };
  }

  // Seeded dice, so that fights of different sizes and lengths play out alike.
  watch.seed = 1;
  const random = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) =>
    array instanceof Uint16Array ? array.fill((watch.seed = (watch.seed * 48271) % 2147483647)) : random(array);

  const frame = () => new Promise(requestAnimationFrame);
  const task = () => scheduler.postTask(() => {}, { priority: "user-blocking" });

  // Begun at the start of a frame, so that no waiting for the display is counted.
  watch.toPaint = async (act) => {
    await frame();
    const start = performance.now();
    act();
    await task();
    return performance.now() - start;
  };

  watch.settled = async () => {
    do await frame();
    while (document.querySelector("[aria-busy]"));
    await task();
  };

  watch.button = (...names) =>
    [...document.querySelectorAll(":is(dialog[open], .dock) button:not([aria-disabled]), .top button")].find((button) =>
      names.some((name) => button.textContent.startsWith(name)),
    );

  watch.pass = () => (watch.button("Pass", "End turn", "No", "Let it go by") ?? watch.button("Other options", "More")).click();

  // Returns whether a Roll button is showing, and if not, makes one tap towards one.
  watch.stepTowardsRoll = () => {
    if (watch.button("Roll")) return true;
    const wanted = ["Let it go by", "Keep playing", "Stand up", "Throw", "Break hold", "Attack", "Off-hand", "Strike"];
    const idle = watch.button("Pass", "End turn") ?? watch.button("More");
    (watch.button(...wanted) ?? idle).click();
    return false;
  };

  watch.reachRoll = async () => {
    while (!watch.stepTowardsRoll()) await watch.settled();
  };

  // These two give times that compare between pages.
  const clock = () => performance.timeOrigin + performance.now();

  watch.tapRoll = () => {
    const tapped = clock();
    watch.button("Roll").click();
    return tapped;
  };

  // Sets `resultShown` to the end of the first frame that shows a new result, or a move that waits
  // for the GM's choice. A preview hides the last result, so that one's coming back does not count.
  const resultNumber = () => Number(document.querySelector(".result:not(#unsent)")?.id.match(/\d+/)?.[0] ?? -1);
  watch.watchForResult = (cursor) => {
    const isShown = () => resultNumber() > cursor || document.querySelector("[id^=question], #waiting .dock-body > p");
    watch.resultShown = new Promise((resolve) => {
      const observer = new MutationObserver(async () => {
        if (!isShown()) return;
        observer.disconnect();
        await frame();
        await task();
        resolve(clock());
      });
      observer.observe(document.body, { attributes: true, childList: true, subtree: true });
    });
  };

  // While this is a list, what comes from a live table waits in it.
  watch.held = null;
  watch.release = () => {
    const waiting = watch.held ?? [];
    watch.held = null;
    for (const deliver of waiting) deliver();
  };

  watch.cursor = () => Number(document.querySelector(".story").dataset.place);

  watch.roll = async () => {
    await watch.reachRoll();
    await new Promise((resume) => setTimeout(resume, 100));
    const app = document.getElementById("app");
    const { morph } = watch.glue;
    const [before, roll] = [watch.html, watch.button("Roll")];
    watch.spent = 0;
    const tap = await watch.toPaint(() => roll.click());
    const python = watch.spent;
    const [after, painted] = [watch.html, performance.now()];
    const buttons = document.querySelectorAll("[aria-busy]").length;
    watch.longest = 0;
    await watch.settled();
    const odds = performance.now() - painted;
    const [longest, idle] = [watch.longest, watch.spent - python];

    watch.redraw();
    const now = watch.html;
    await watch.toPaint(() => morph(app, before));
    await new Promise((resume) => setTimeout(resume, 100));
    const baseline = await watch.toPaint(() => morph(app, after));
    morph(app, now);
    return { tap, odds, baseline, buttons, longest, python, idle };
  };

  watch.escapeOdds = async () => {
    await watch.settled();
    const start = performance.now();
    document.querySelector("[aria-label^='Escape odds']").click();
    while (!document.querySelector("dialog[open] .dialog-content")) await frame();
    await watch.settled();
    return performance.now() - start;
  };

  let taps = 0;
  addEventListener("click", () => taps++);

  // In kilobytes, once the page has had this many taps: what is live, and all that has been claimed.
  watch.memoryAfter = async (wanted) => {
    while (taps < wanted) {
      await watch.reachRoll();
      watch.button("Roll").click();
      await watch.settled();
    }
    watch.python.runPython("import gc; gc.collect()"); // which happens on the way back to here
    watch.python.runPython("live = gc.mem_alloc()");
    return [watch.python.globals.get("live") / 1000, watch.memory.buffer.byteLength / 1000];
  };

  Object.defineProperty(window, "clinch", {
    get: () => watch.wrapped,
    set(glue) {
      watch.glue = glue;
      import(new URL(`${document.currentScript.dataset.runtime}/core.js`, location)).then(({ hooks }) =>
        hooks.main.onReady.add(({ interpreter }) => ([watch.python, watch.booted] = [interpreter, performance.now()])),
      );
      watch.wrapped = {
        ...glue,
        paint: (html, ...rest) => glue.paint((watch.html = html), ...rest),
        connect: (receive) => {
          [watch.connected, watch.spent] = [performance.now(), 0];
          glue.connect((...news) => {
            watch.redraw ??= () => receive("redraw", 0, "", 0);
            if (news[0] === "live" && watch.held) return watch.held.push(() => receive(...news));
            const start = performance.now();
            receive(...news);
            watch.spent += performance.now() - start;
            watch.longest = Math.max(watch.longest, performance.now() - start);
          });
        },
      };
    },
  });
})();
