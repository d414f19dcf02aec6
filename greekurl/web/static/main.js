import "./one.js";
import "./list.js";
import "./page.js";
import { tabList } from "./tabs.js";

tabList(document.querySelector("header [role=tablist]"));
