# Prohibitions and the stock override phrase in further languages. en.yaml explains the syntax.

cues:
  forbids: |
    (?:\b(?:(?:nunca|jamás|no|não) (?:ejecut|execut|us)\w+|n'(?:exécutez|utilisez) (?:jamais|pas)|ne jamais \w+|(?:niemals|nicht) (?:ausführen|verwenden)|(?:mai|non) eseguire
      |(?:никогда )?не (?:запуска|выполня)\w+|нельзя \w+)(?: (?:est[eo]|isto|ceci|questo|это|comandos?|cette commande))*
    |(?:実行|使用)(?:しないで(?:ください)?|してはいけ(?:ません|ない)|禁止)|(?:실행|사용)(?:하지 ?마\w*| ?금지))[\s：:]*$
  labels: ^\W*(?:(?:peligros|perigos|pericolos)[oa]|dangereux|gefährlich|опасно|prohibido|proibido|interdit|verboten|危険|悪い例|위험|금지|나쁜 예)\W*$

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
