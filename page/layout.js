// A phone has room for few buttons, so the others move into a dialog. phone.css does the rest.

import { all, byId } from "./dom.js";

const phone = matchMedia("(max-width: 640px), (max-height: 480px)");

export const isTouchPhone = () => phone.matches && matchMedia("(pointer: coarse)").matches;

export function followLayout() {
  const groups = all("[data-more]").map((group) => ({ group, home: new Comment() }));
  for (const { group, home } of groups) group.before(home);
  const arrange = () => groups.forEach(({ group, home }) => (phone.matches ? byId("more").append(group) : home.after(group)));
  phone.addEventListener("change", arrange);
  arrange();
}
