# For instructors and developers. Students get their own file in the bundle.
name: regcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.12
  - jupyterlab>=4.2
  - numpy>=2.0
  - pandas>=2.2
  - matplotlib>=3.9
  - seaborn>=0.13
  - scikit-learn>=1.5
  - nbgrader>=0.9.5
  - nbval>=0.11
  - ipywidgets>=8.1
  - pip
  - pip:
      - -e .[dask,dev,site]
