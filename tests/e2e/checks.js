// Each returns a list of what is wrong with the page as it stands.
{
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const named = (nodes) => nodes.map((node) => node.outerHTML.slice(0, 120));

  window.violations = async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 200))}`);
  };

  // These are the only rules of axe that read colours.
  window.colourViolations = () => violations({ runOnly: ["color-contrast", "link-in-text-block"] });

  // The strip of turns and the rulebook's tables scroll sideways by design.
  window.overflowing = (width) =>
    named(
      shown("#app *, dialog[open] *").filter((node) => {
        if (node.closest(".strip > *, .table > *, .unseen")) return false;
        const { left, right } = node.getBoundingClientRect();
        const scrolls = getComputedStyle(node).overflowX === "auto" && !node.matches(".strip, .table");
        return left < -1 || right > width + 1 || (scrolls && node.scrollWidth > node.clientWidth + 1);
      }),
    );

  const isInView = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return [0.2, 0.8].every((share) => node.contains(document.elementFromPoint(left + width / 2, top + height * share)));
  };

  // The main button and the dice, or else some option; and the picture with its two fighters.
  window.outOfView = () => {
    const top = document.querySelector("dialog[open]") ?? document.getElementById("app");
    const wanted = top.querySelectorAll(".primary, .keys > button, .principals .row > b");
    const options = [...top.querySelectorAll(".tiled > button > b")];
    const picture = top.querySelector("#fight .picture")?.getBoundingClientRect();
    const hidden = [...wanted].filter((node) => !node.closest(".dialog-content") && !isInView(node));
    if (!options.some(isInView)) hidden.push(...options);
    return [...named(hidden), ...(picture && (picture.top < 0 || picture.height < 48) ? ["the picture"] : [])];
  };

  window.nestedScrollers = () => {
    const scrolls = (node) =>
      node.scrollHeight > node.clientHeight + 1 &&
      (node === document.documentElement || getComputedStyle(node).overflowY === "auto");
    const scrollers = shown("html, #app *, dialog[open], dialog[open] *").filter(scrolls);
    return named(scrollers.filter((node) => scrollers.some((outer) => outer !== node && outer.contains(node))));
  };

  window.tooSmall = (least) =>
    named(
      shown("button, select, summary, .check, .button, input:not([type])").filter(
        (node) => Math.min(node.offsetWidth, node.offsetHeight) < least,
      ),
    );

  // A move's name may wrap, but not within a word.
  window.brokenNames = () =>
    named(
      shown(".tiled > button > b").filter((node) => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return range.getClientRects().length > node.textContent.split(/[ -]/).length;
      }),
    );

  window.misfits = (width, leastTarget) => {
    const found = [...overflowing(width), ...tooSmall(leastTarget), ...brokenNames()];
    document.documentElement.style.fontSize = "200%";
    found.push(...overflowing(width).map((element) => `With text doubled: ${element}`));
    document.documentElement.style.fontSize = "";
    return found;
  };

  // Odds arrive in tasks that the page posts to itself, while a finger or the focus may be on a button.
  const labelOf = (button) => (button.querySelector("b") ?? button.firstChild)?.textContent;
  const displaced = [];
  window.displacedButtons = () => displaced.splice(0);
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(work) {
      set.call(this, (event) => {
        const before = shown("button").map((button) => [button, labelOf(button)]);
        work(event);
        const labels = shown("button").map(labelOf);
        for (const [button, label] of before) {
          if (labels.includes(label) && !(button.isConnected && labelOf(button) === label)) displaced.push(label);
        }
      });
    },
  });
}
