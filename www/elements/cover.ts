// What stands in a figure's place before its exhibit does.

export interface CoverOptions {
  poster?: string;
  /** What the figure shows. */
  alt: string;
  trouble?: string;
  action?: [label: string, act: () => void];
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

export function makeCover({ poster, alt, trouble, action }: CoverOptions): HTMLElement {
  const cover = make("div", { className: "cover notice" });
  const caption = make("p", { textContent: trouble ?? alt, role: trouble ? "alert" : null });
  if (poster && !trouble) {
    const image = make("img", { loading: "lazy", alt: "", src: poster });
    image.part.add("poster");
    image.addEventListener("error", () => image.remove());
    cover.append(image);
  }
  cover.append(caption);
  if (action) {
    const button = make("button", { textContent: action[0], className: "primary" });
    button.addEventListener("click", action[1]);
    cover.append(button);
  }
  return cover;
}
