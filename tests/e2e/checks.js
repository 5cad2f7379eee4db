// Each returns a list of what is wrong with the page as it stands.
{
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const named = (nodes) => nodes.map((node) => node.outerHTML.slice(0, 120));

  window.violations = async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 200))}`);
  };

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

  window.tooSmall = (least) =>
    named(
      shown("button, select, summary, .check, .button, input:not([type])").filter(
        (node) => Math.min(node.offsetWidth, node.offsetHeight) < least,
      ),
    );
}
