@echo off
rem NMF Unmix from a checkout: builds it when needed, then runs it. Try: unmix --help
rem JAVA_HOME chooses the Java, and JAVA_OPTS is passed to it.
setlocal
set "ROOT=%~dp0"
set "JAR=%ROOT%target\NMF_Unmix_standalone.jar"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

if not exist "%JAR%" goto build
powershell -NoProfile -Command "$built = (Get-Item -LiteralPath $env:JAR).LastWriteTime; Set-Location -LiteralPath $env:ROOT; exit @(@(Get-Item pom.xml) + @(Get-ChildItem -Recurse src\main, sample-images) | Where-Object LastWriteTime -gt $built).Count" <nul
if not errorlevel 1 goto run

:build
echo Building NMF Unmix... 1>&2
call mvn -B -q -f "%ROOT%pom.xml" "-Dmaven.test.skip=true" package 1>&2
if errorlevel 1 (
  echo NMF Unmix could not be built: it needs Maven and a JDK, 17 or later. 1>&2
  exit /b 1
)

:run
if "%~1"=="imagej" goto imagej
"%JAVA%" -XX:MaxRAMPercentage=75 -Djava.awt.headless=true %JAVA_OPTS% -jar "%JAR%" %*
exit /b %ERRORLEVEL%

:imagej
"%JAVA%" -XX:MaxRAMPercentage=75 "-Dplugins.dir=%ROOT%." %JAVA_OPTS% -cp "%JAR%" nmfunmix.imagej.Launcher %*
exit /b %ERRORLEVEL%
