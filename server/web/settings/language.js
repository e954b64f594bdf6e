// The table's language, which every screen shares.

import catalogue from "../catalogue.js";
import { post } from "../common/api.js";
import { closeDialog, openDialog } from "../common/dialog.js";
import { button, buttons, PLAYS } from "../common/dom.js";
import { _, LANGUAGE } from "../common/words.js";
import { settleTyped, store } from "../state.js";

export function setUpLanguage() {
  document.documentElement.lang = LANGUAGE;
  store.watch(["language"], ({ language }) => language === LANGUAGE || location.reload());
}

export const languageButton = () =>
  Object.keys(catalogue.languages).length > 1 && button(_("Language"), openLanguages, PLAYS);

function openLanguages() {
  /** @param {string} language */
  const choose = async (language) =>
    (await settleTyped()) && (await post("language", { language })) && closeDialog("language");
  const choices = () =>
    Object.entries(catalogue.languages).map(([lang, name]) =>
      button(name, () => choose(lang), { lang, ariaPressed: String(lang === LANGUAGE) }),
    );
  openDialog("language", "", () => [_("Language"), buttons(...choices())]);
}
