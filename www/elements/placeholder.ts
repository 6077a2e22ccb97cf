// What a figure shows before its exhibit has loaded, or after it has failed to.

export interface PlaceholderOptions {
  poster?: string;
  alt: string;
  /** Replaces the poster and `alt`. */
  error?: string;
  action?: [label: string, onClick: () => void];
}

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

export function makePlaceholder({ poster, alt, error, action }: PlaceholderOptions): HTMLElement {
  const placeholder = make("div", { className: "placeholder notice" });
  const caption = make("p", { textContent: error ?? alt });
  if (error) caption.setAttribute("role", "alert");
  if (poster && !error) {
    const image = make("img", { loading: "lazy", alt: "", src: poster });
    image.part.add("poster");
    image.addEventListener("error", () => image.remove());
    placeholder.append(image);
  }
  placeholder.append(caption);
  if (action) {
    const button = make("button", { textContent: action[0], className: "primary" });
    button.addEventListener("click", action[1]);
    placeholder.append(button);
  }
  return placeholder;
}
