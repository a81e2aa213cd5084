() => {
  const LONGEST_WORD = 24; // anything longer may have no line to fit on
  const faults = [];
  for (const box of [document.documentElement, ...document.querySelectorAll('[data-testid="stMain"]')]) {
    const over = box.scrollWidth - box.clientWidth;
    if (over > 1) faults.push(`the page scrolls sideways by ${over} px`);
  }
  const checkWords = node => {
    for (const word of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter(box => box.width);
      const broken = boxes.some(box => box.top >= boxes[0].top + boxes[0].height / 2);
      if (broken && word[0].length <= LONGEST_WORD) faults.push(`"${word[0]}" is broken across lines`);
    }
  };
  const check = element => {
    if (element.matches?.("script, style, svg, pre, code, textarea")) return;
    if (element.matches?.('[data-testid="stSidebar"]') && element.getBoundingClientRect().right <= 1) return; // folded away
    const cutShort = element.closest?.("button, a") && getComputedStyle(element).textOverflow === "ellipsis";
    if (cutShort && element.scrollWidth > element.clientWidth + 1) faults.push(`"${element.textContent}" is cut short`);
    for (const child of (element.shadowRoot ?? element).childNodes) {
      if (child.nodeType === Node.TEXT_NODE) checkWords(child);
      else if (child.nodeType === Node.ELEMENT_NODE && (child.checkVisibility() || child.childElementCount)) check(child);
    }
  };
  check(document.body);
  return faults;
}
