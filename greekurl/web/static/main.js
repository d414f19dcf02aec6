import "./one.js";
import "./list.js";
import "./migration.js";
import "./page.js";
import { tabList } from "./tabs.js";

// The address names the open tab, so that a reload comes back to it.
const tabs = document.querySelector("header [role=tablist]");
tabList(tabs, (id) => history.replaceState(null, "", `#${id}`));
[...tabs.children].slice(1).find(({ id }) => location.hash === `#${id}`)?.click();
