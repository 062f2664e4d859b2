; For one user, with no administrator's rights. .ci/build-installer defines VERSION, FROZEN, ART and INSTALLER.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hexfire"
!define SAVE_KEY "Software\Classes\Hexfire.Save"

Name "Hexfire"
OutFile "${INSTALLER}"
; The user's own files are in $LOCALAPPDATA\hexfire, which nothing here touches.
InstallDir "$LOCALAPPDATA\Programs\Hexfire"
BrandingText "Hexfire ${VERSION}"

!define MUI_ICON "${ART}/hexfire.ico"
!define MUI_UNICON "${ART}/hexfire.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}/side.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Hexfire.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(files_stay)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; The system's language is used, or else the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French

LangString welcome ${LANG_ENGLISH} "Hexfire will be installed for you alone, with a shortcut on the desktop and in the Start menu.$\n$\nIf you have it already, your maps, characters and saves are kept."
LangString welcome ${LANG_FRENCH} "Hexfire va être installé pour vous uniquement, avec un raccourci sur le bureau et dans le menu Démarrer.$\n$\nSi vous l’avez déjà, vos cartes, vos personnages et vos parties sont conservés."
LangString files_stay ${LANG_ENGLISH} "Hexfire will be removed. Your maps, characters, saves and settings stay in $LOCALAPPDATA\hexfire."
LangString files_stay ${LANG_FRENCH} "Hexfire va être retiré. Vos cartes, vos personnages, vos parties et vos réglages restent dans $LOCALAPPDATA\hexfire."
LangString still_open ${LANG_ENGLISH} "Hexfire is open. Close it, then try again."
LangString still_open ${LANG_FRENCH} "Hexfire est ouvert. Fermez-le, puis recommencez."
LangString a_save ${LANG_ENGLISH} "Hexfire saved game"
LangString a_save ${LANG_FRENCH} "Partie de Hexfire"

; A program that runs cannot be opened for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(still_open)" /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By name, so that whatever else the folder holds is spared.
!macro RemoveProgram
    !insertmacro WaitUntilClosed Hexfire.exe
    !insertmacro WaitUntilClosed hexfire-cli.exe
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\Hexfire.exe"
        Delete "$INSTDIR\hexfire-cli.exe"
    ${EndIf}
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File /r "${FROZEN}/*"

    ; The shortcuts start there, and so the program never offers its own folder to save in.
    SetOutPath "$PROFILE"
    CreateShortcut "$SMPROGRAMS\Hexfire.lnk" "$INSTDIR\Hexfire.exe"
    CreateShortcut "$DESKTOP\Hexfire.lnk" "$INSTDIR\Hexfire.exe"

    WriteRegStr HKCU "Software\Classes\.hexfire" "" "Hexfire.Save"
    WriteRegStr HKCU "${SAVE_KEY}" "" "$(a_save)"
    WriteRegStr HKCU "${SAVE_KEY}\DefaultIcon" "" "$INSTDIR\Hexfire.exe,0"
    WriteRegStr HKCU "${SAVE_KEY}\shell\open\command" "" '"$INSTDIR\Hexfire.exe" play "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Hexfire"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Hexfire.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Hexfire.lnk"
    Delete "$DESKTOP\Hexfire.lnk"
    DeleteRegKey HKCU "Software\Classes\.hexfire"
    DeleteRegKey HKCU "${SAVE_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${un.RefreshShellIcons}
SectionEnd
