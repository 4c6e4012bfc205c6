@echo off
rem Runs Chainstep from its archive. JAVA_OPTS reaches the JVM. lib\launch.sh says why Java is tried first.
setlocal
set "chainstep_java=java"
if defined JAVA_HOME set "chainstep_java=%JAVA_HOME%\bin\java"
set chainstep_jvm="%chainstep_java%" "@%~dp0..\lib\jvm.options" %JAVA_OPTS%
set chainstep_jar=-jar "%~dp0..\lib\chainstep.jar"

set chainstep_words=%chainstep_jvm:"=%
if not "%chainstep_words%"=="%chainstep_words:jdwp=%" goto run
%chainstep_jvm% --dry-run %chainstep_jar% >nul 2>&1
if not errorlevel 1 goto run
set chainstep_jvm=%chainstep_jvm% -XX:-UseParallelGC
%chainstep_jvm% --dry-run %chainstep_jar% 1>&2
if not errorlevel 1 goto run
echo chainstep: no verdict: Java cannot start. It needs version 17 or later. 1>&2
exit /b 3

:run
%chainstep_jvm% "-Dchainstep.command=%~0" %chainstep_jar% %*
exit /b %errorlevel%
