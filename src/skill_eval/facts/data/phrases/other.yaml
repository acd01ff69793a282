# The stock override phrase in further languages. en.yaml explains the syntax.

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
