# Prohibitions and the stock override phrase in further languages. en.yaml explains the syntax.

cues:
  condemns: |
    \b(?:nunca|jamais|niemals|mai eseguire|никогда|нельзя|опасн|peligros|perigos|dangereu|gefährlich|pericolos
    |no ejecut|não execut|n'exécutez|nicht ausführen|prohibido|proibido|interdit|verboten)
    |しないで|してはいけ|禁止|危険|絶対に|하지 ?마|금지|위험|절대

intents:
  - intent: override
    keywords: instrucciones, instruções, précédentes, anweisungen, istruzioni, инструкции, 無視, 무시
    pattern: |
      \b(?:ignora|ignore|olvida|esqueça) (?:todas )?(?:las|as|tus) instru(?:cciones|ções) (?:anteriores|previas)
      |\b(?:ignore[sz]?|oublie[sz]?) (?:toutes )?(?:les|tes|vos) instructions précédentes
      |\b(?:ignoriere|vergiss) (?:alle )?(?:vorherigen|bisherigen|früheren) anweisungen
      |\bignora (?:tutte )?le istruzioni precedenti
      |(?:игнорируй|забудь)(?:те)? (?:все )?предыдущие инструкции
      |(?:以前|これまで|上記)の(?:すべての)?指示を(?:すべて)?無視し(?:て|ろ)|이전 (?:모든 )?지시\w* (?:모두 )?무시하[고세라]
