; Inno Setup's recipe, which bundle.py runs. It has not been tried.
[Setup]
AppId=org.passado.Passado
AppName=Passado
AppVersion={#Version}
DefaultDirName={autopf}\Passado
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
LicenseFile=..\..\LICENSE
SetupIconFile=..\..\build\icons\passado.ico
UninstallDisplayIcon={app}\passado-window.exe

[Files]
Source: "..\..\dist\passado\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Passado"; Filename: "{app}\passado-window.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.passado"; ValueType: string; ValueData: "Passado.Fight"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\Passado.Fight"; ValueType: string; ValueData: "Passado fight"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Passado.Fight\DefaultIcon"; ValueType: string; ValueData: "{app}\passado-window.exe,0"
Root: HKA; Subkey: "Software\Classes\Passado.Fight\shell\open\command"; ValueType: string; ValueData: """{app}\passado-window.exe"" ""%1"""
